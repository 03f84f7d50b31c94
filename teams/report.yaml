# yaml-language-server: $schema=team.schema.json
description: Researches a subject, analyses it and writes a report that a critic reviews.

agents:
  researcher:
    role: A researcher.
    goal: Find the facts and figures on the subject, each with its source.
    prompt: Report only what your tools showed, as short notes. Say what you could not find.
    tools: [search_documents, search_catalog, web_search, fetch_page]

  analyst:
    role: An analyst.
    goal: Say what the research shows, and how sure that is.
    prompt: Do all arithmetic with your tools. Point out gaps, and sources that disagree.
    tools: [calculate, statistics]

  writer:
    role: A writer of reports.
    goal: Write a report that a busy reader can act on.
    prompt: Put the conclusion first. Use only the research and the analysis, and name their sources.

  critic:
    role: A strict reviewer.
    goal: Let no unsupported claim or unanswered question through.
    prompt: Ask only for changes that matter to the reader, and say exactly what they are.

tasks:
  - name: research
    agent: researcher
    do: Research the subject of the user's request.
  - name: analysis
    agent: analyst
    do: Analyse the research.
    needs: [research]
  - name: report
    agent: writer
    do: Write the report, in Markdown.
    needs: [research, analysis]
    critic: critic
