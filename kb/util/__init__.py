"""Arrays, batches, files and workers: nothing about this product."""
