"""The steps of `pipeline.py`. Each hands one finder's regions to the matcher, and keeps what the selection leaves."""
