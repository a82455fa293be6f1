import pytest

from tests.commands import ENVIRONMENT, load, prices, site, workplace

__all__ = ["load", "prices", "site", "workplace"]


@pytest.fixture(autouse=True, scope="module")
def _bytecode_is_kept():
    """Or each of the many processes that these tests start would compile the package anew."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        patch.delitem(ENVIRONMENT, "PYTHONDONTWRITEBYTECODE", raising=False)
        yield
