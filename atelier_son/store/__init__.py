"""Everything that a shop keeps: SQLAlchemy tables, their transactions, and the search index."""
