from tests.commands import load, prices, site, workplace

__all__ = ["load", "prices", "site", "workplace"]
