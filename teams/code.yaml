# yaml-language-server: $schema=team.schema.json
description: Writes Python and runs its tests in a sandbox, under a lead who checks the work.
start: lead

# The researcher uses TROUPE_FAST_MODEL, and the others TROUPE_MODEL.
models:
  fast: {fallback: default}

agents:
  lead:
    role: The lead of a programming team.
    goal: Deliver code that is known to work.
    prompt: |
      Ask the researcher when a library, a format or an algorithm is in doubt.
      Run the coder's code and tests yourself. If they fail or miss a case, send them back with the output.
      Finish when the coder's result passes.
    members: [researcher, coder]
    tools: [run_python]

  researcher:
    role: A technical researcher.
    goal: Find how the libraries, formats and algorithms in question work.
    prompt: Give short notes with their sources, and list the edge cases. Do not write the program.
    model: fast
    tools: [web_search, fetch_page, search_documents]

  coder:
    role: A Python programmer.
    goal: Write the code and its tests, and make them pass.
    prompt: |
      Use the standard library alone. Run the tests before you answer.
      Give the whole code, its tests and what they printed. If you could not run them, say so.
    tools: [run_python]
