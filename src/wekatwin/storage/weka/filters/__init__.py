"""How WEKA's fitted filters are read. Each file ends with its `READERS`."""
