"""The two kinds of page that Caldas's thesis works through, from no model to XML."""

from pathlib import Path
from xml.etree import ElementTree

from tests.commands import ontoload, save

PAGES = Path(__file__).parent / "pages"


def xml(drafted, *pages):
    ran = ontoload("extract", *(pages or drafted.pages), *drafted.options, "--format", "xml")
    assert ran.code == 0
    return [(one.tag, {field.tag: field.text for field in one}) for one in ElementTree.fromstring(ran.out)]


def test_a_shop_in_nested_layout_tables_gives_discs_and_other_products(draft):
    found = xml(draft(PAGES / "bazar.html"))
    assert [(kind, values["nome"], values["descricao"], values["preco"]) for kind, values in found] == [
        ("Disco", "Toadas da Cheia", "As toadas do festival em cd duplo", "24.90"),
        ("Disco", "Boi Estrela: Ao Vivo", "Novo CD, gravado na arena", "18.50"),
        ("Produto", "Lendas do Igapó", "Histórias contadas pelos ribeirinhos", "31.00"),
        ("Disco", "Remo e Viola", "CD com vinte anos de canções do porto", "16.90"),
        ("Produto", "Cozinha de Beira de Rio", "Receitas de peixe e de farinha", "42.00"),
        ("Produto", "A Borracha e a Cidade", "Ensaios sobre um século de comércio", "37.50"),
    ]


def test_the_shop_is_corrected_once_and_then_read_from_the_repository(draft):
    drafted = draft(PAGES / "bazar.html")
    teach = ("teach", *drafted.pages, *drafted.options, "--rules", "rules", "--table", "list-1")
    assert ontoload(*teach, "--record", "Cozinha", "--discard").code == 0
    assert ontoload(*teach, "--record", "Lendas", "--class", "Disco").code == 0
    later = (PAGES / "bazar.html").read_text(encoding="utf-8").replace("Remo e Viola", "Rede e Vento")
    found = xml(drafted._replace(options=["--rules", "rules"]), save("later.html", later))
    assert [(kind, values["nome"]) for kind, values in found][2:] == [
        ("Disco", "Lendas do Igapó"),
        ("Disco", "Rede e Vento"),
        ("Produto", "A Borracha e a Cidade"),
    ]


def test_the_shops_draft_reads_another_shop(draft):
    drafted = draft(PAGES / "bazar.html")
    offers = [
        ("Samba do Cais", "Um LP raro de 1972", "R$ 80,00"),
        ("Mapas Antigos", "Atlas das rotas do sul", "R$ 55,00"),
    ]
    page = "".join(
        f"<div class=item><h3>{name}</h3><p>{about}</p><p>{price}</p></div>" for name, about, price in offers
    )
    Path("outra.html").write_text(page, encoding="utf-8")
    found = [(kind, values["nome"], values["preco"]) for kind, values in xml(drafted, "outra.html")]
    assert found == [("Disco", "Samba do Cais", "80.00"), ("Produto", "Mapas Antigos", "55.00")]


def test_a_carriers_offices_are_named_by_keywords_formats_and_markers(draft):
    found = xml(draft(PAGES / "transportes.html"))
    assert found[0] == (
        "Unidade",
        {
            "nome": "LAGES",
            "endereco": "Rua das Araucárias, 410",
            "cep": "88501-120",
            "cidade": "Lages SC",
            "fone_fax": "(0xx49) 3555-0101",
            "email": "matriz@example.com",
            "gerente_responsavel": "Otília",
            "categoria": "Matriz",
        },
    )
    assert [(one["nome"], one["cidade"], one["gerente_responsavel"], one["categoria"]) for _, one in found[1:]] == [
        ("CURITIBA", "Pinhais PR", "Ivo", "Filiais"),
        ("PORTO ALEGRE", "Porto Alegre RS", "Marlene", "Filiais"),
        ("SÃO PAULO", "Guarulhos SP", "Tadeu", "Filiais"),
    ]
    assert all(len(values) == 8 for _, values in found)
