"""Where a page may hold records. Each shape has one finder, and every finder gives `Region`s."""
