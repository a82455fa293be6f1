"""Each value leads back to its own cell."""

from tests.commands import save


def test_a_record_in_several_tables_names_the_table_of_each_value(load, rows):
    page = "<h1>Lamp</h1><table><tr><th>Price<td>4.50<tr><th>Stock<td>3</table>"
    page += "<table><tr><th>Size<td>S<tr><th>Colour<td>red</table>"
    assert load(save("a.html", page)).code == 0
    places = rows(
        "select column_name, page_table, page_row from ontoload_provenance where page_row is not null order by 1"
    )
    assert places == [("colour", "2", 1), ("price", "1", 0), ("stock", "1", 1)]
