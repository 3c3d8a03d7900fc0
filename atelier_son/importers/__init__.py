"""Merchants' files, as products, orders and customers.

`files` gives grids of text, `headers` finds what their columns mean, and `rows` and `tabs` make a `sheets.Sheet` of
them. `catalogue`, `orders` and `customers` each read a sheet, with the help of the other modules.
"""
