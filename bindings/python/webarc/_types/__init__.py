"""The classes that the package exports: rows, enums, errors and the handles that need no store."""
