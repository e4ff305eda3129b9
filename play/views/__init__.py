"""The pages and forms of play. They read a request, and leave the work to `tables` and `rendering`."""
