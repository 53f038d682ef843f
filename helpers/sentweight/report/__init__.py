"""Figures, tables and pages made from results. Only the figure modules import Matplotlib."""
