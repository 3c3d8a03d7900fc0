"""Merchants' files, turned into products, customers and orders."""
