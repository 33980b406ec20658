"""Tips and shortcuts that outlast an episode. docs/memory.md describes them for operators.

An agent uses three things:

    memory = Memory(open_workspace(workspace), name, version)   # `store`; frozen if a version is given
    recalled = memory.recall(instruction)                       # `recall`; texts for a prompt, within a budget
    play = ShortcutPlay(recalled.shortcut(name), arguments)     # `playing`; checked, then played a step at a time

and, once an episode is scored, `teaching.Teaching`, which is the only way in for what it has learnt.
"""
