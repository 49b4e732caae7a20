"""Turning files into networks: the readers, and the download of the data sets."""
