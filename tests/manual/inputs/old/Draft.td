// The file that `--exclude` is tried on.
