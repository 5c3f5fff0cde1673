class ClientError(Exception):
    """The message is one line for the student."""


class RefusedError(ClientError):
    """The site has said no, and saved nothing."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class UnavailableError(ClientError):
    """There was no usable reply, so the request may or may not have been carried out."""
