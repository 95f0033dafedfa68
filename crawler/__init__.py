"""URLs in, TREC XML files out. `crawl.crawl` is the way in. Nothing here imports from `app`."""
