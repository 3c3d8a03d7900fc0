"""Merchants' files, as products, orders and customers.

`files` gives grids of text, `headers` finds what their columns mean, and `tabs`, `tables` and `rows` make a
`sheets.Sheet` of each table. `catalogue`, `orders` and `customers` read those, with the help of the other modules.
"""
