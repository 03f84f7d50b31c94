"""Write a Troupe agent in Python.

import troupe

async def shout(text: str, task: troupe.Task) -> str:
    return text.upper()

troupe.run(troupe.Agent("shout", shout))
"""

from troupe._agent import Agent
from troupe._bus import Bus
from troupe._run import run
from troupe._task import Task
from troupe._wire import AgentError, Allowance, Code, Exchange, File, Input

__all__ = ["Agent", "AgentError", "Allowance", "Bus", "Code", "Exchange", "File", "Input", "Task", "run"]
