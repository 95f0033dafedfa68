"""From the bytes of an answer to its links and its article. Nothing here uses the network or the state."""
