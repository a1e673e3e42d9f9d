"""How WEKA's fitted filters of columns are read. Each file ends with its `READERS`."""
