"""IBk: a rough screen, exact distances, and WEKA's heap of neighbours."""
