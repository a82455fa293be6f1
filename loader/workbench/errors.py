"""What the workbench itself refuses, each with its HTTP status."""

import loader


class Refusal(loader.OntoloadError):
    status = 400


class Outside(Refusal):
    status = 403

    def __init__(self, name: str) -> None:
        super().__init__("it is outside the project's folder; name it as a source when you start the workbench", name)


class Stale(Refusal):
    """The user has not seen what the request would act on."""

    status = 409
