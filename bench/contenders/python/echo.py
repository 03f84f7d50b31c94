"""An agent that does no work, so that calling it times the Python package alone."""

import troupe


async def echo(text: str, task: troupe.Task) -> str:
    return text


troupe.run(troupe.Agent("echo-python", echo))
