"""A script that runs HermiT through Owlready2: N-Triples on standard input, and its findings as JSON on the output.

It is a process of its own because Owlready2 takes its settings from globals, prints, and leaves temporary files.
"""

import json
import sys
from io import BytesIO

import owlready2
from rdflib import OWL, RDFS


def classify(triples: bytes, java: str) -> dict[str, object]:
    owlready2.JAVA_EXE = java
    world = owlready2.World()
    world.get_ontology("http://ontology.invalid/").load(fileobj=BytesIO(triples), format="ntriples")
    try:
        # xsd:date and xsd:time are not among OWL's datatypes.
        owlready2.sync_reasoner_hermit(world, debug=0, ignore_unsupported_datatypes=True)
    except owlready2.OwlReadyInconsistentOntologyError:
        return {"consistent": False, "below": []}
    graph = world.as_rdflib_graph()
    equal = list(graph.subject_objects(OWL.equivalentClass))
    below = [*graph.subject_objects(RDFS.subClassOf), *equal, *(pair[::-1] for pair in equal)]
    return {"consistent": True, "below": below}


if __name__ == "__main__":
    try:
        json.dump(classify(sys.stdin.buffer.read(), sys.argv[1]), sys.stdout)
    except (owlready2.OwlReadyError, OSError) as fault:
        sys.exit(str(fault.__cause__ or fault))
