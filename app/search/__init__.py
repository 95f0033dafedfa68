"""From a query to ranked hits. `Searcher` is the way in; nothing above this package touches postings."""
