"""What a crawl keeps in its folder, so that it can go on after any interruption, and on the next night."""
