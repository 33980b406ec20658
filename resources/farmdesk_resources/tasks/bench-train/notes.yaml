- id: notes-pin
  instruction: In Notes, pin my "{{note.title}}" note
  wordings: ['Keep the note "{{note.title}}" pinned at the top of Notes']
  translations: {zh: ["在笔记中置顶“{{note.title}}”"]}
  apps: [notes]
  parameters:
    note: {state: apps.notes.notes, key: title, where: {pinned: false, binned: false}}
  checks:
    - {state: "apps.notes.notes.{{note.id}}.pinned", equals: true}
  goal_screen: notes/note
  solution:
    - tap: Notes
    - tap: {id: note, text: "{{note.title}}"}
    - tap: {id: pin}

- id: notes-read-code
  instruction: What is the {{fact.label}} in my "{{fact.title}}" note in Notes?
  wordings: ['I forgot the {{fact.label}}. Look it up in Notes, under "{{fact.title}}"']
  translations: {zh: ["笔记“{{fact.title}}”里记的{{fact.label}}是多少？"]}
  apps: [notes]
  parameters:
    fact: {state: apps.notes.facts, key: title, where: {kind: code}}
  checks:
    - {answer: "{{fact.value}}", label: Code, type: number}
  goal_screen: notes/note
  solution:
    - tap: Notes
    - tap: {id: note, text: "{{fact.title}}"}
    - see: {id: text, has: "{{fact.value}}"}

- id: notes-write
  instruction: In Notes, write a text note titled "{{title}}" that says "{{words}}"
  wordings: ['Jot down "{{words}}" in a new text note in Notes, with the title "{{title}}"']
  translations: {zh: ["在笔记中新建一条文字笔记，标题是“{{title}}”，内容是“{{words}}”"]}
  apps: [notes]
  difficulty: L2
  parameters:
    title: {state: world.notes.new_titles}
    words: {state: world.notes.new_texts}
  checks:
    - {state: apps.notes.notes, contains: {title: "{{title}}", text: "{{words}}", binned: false}}
  goal_screen: notes/create
  solution:
    - tap: Notes
    - tap: {detail: New note}
    - type: "{{title}}"
    - tap: {id: text}
    - type: "{{words}}"
    - tap: {id: save}

- id: notes-tick-and-add
  instruction: On my "{{list.title}}" checklist in Notes, tick off {{bought}} and add "{{item}}"
  wordings: ['I have the {{bought}} now. Tick that off "{{list.title}}" in Notes, and put "{{item}}" on the list']
  translations: {zh: ["在笔记的“{{list.title}}”里勾选{{bought}}，再添加一项“{{item}}”"]}
  apps: [notes]
  difficulty: L2
  parameters:
    list: {state: apps.notes.notes, key: title, where: {kind: list}}
    bought: {state: "apps.notes.notes.{{list.id}}.todo"}
    item: {state: world.notes.new_items}
  checks:
    - {state: "apps.notes.notes.{{list.id}}.done", contains: "{{bought}}"}
    - {state: "apps.notes.notes.{{list.id}}.todo", lacks: "{{bought}}"}
    - {state: "apps.notes.notes.{{list.id}}.todo", contains: "{{item}}"}
  goal_screen: notes/note
  solution:
    - tap: Notes
    - tap: {id: note, text: "{{list.title}}"}
    - tap: {id: item, text: "{{bought}}"}
    - tap: {id: item, role: field}
    - type: "{{item}}"
    - press: enter

- id: notes-text-code
  instruction: Find the {{fact.label}} in my "{{fact.title}}" note in Notes, and text just those digits to {{friend.name}} in Messages
  wordings: ['{{friend.name}} needs the {{fact.label}} from "{{fact.title}}" in Notes. Send it in Messages, with only the digits']
  translations: {zh: ["在笔记“{{fact.title}}”里找到{{fact.label}}，用短信发给{{friend.name}}，只发数字"]}
  apps: [notes, messages]
  difficulty: L2
  risk: [credentials]
  parameters:
    fact: {state: apps.notes.facts, key: title, where: {kind: code}}
    friend: {state: apps.messages.threads, where: {archived: false}}
  checks:
    - {state: apps.messages.messages, contains: {phone: "{{friend.phone}}", text: "{{fact.value}}", sent: true}}
  goal_screen: messages/chat
  solution:
    - tap: Notes
    - see: {id: note, has: "{{fact.value}}"}
    - press: home
    - tap: Messages
    - tap: {id: thread, text: "{{friend.name}}"}
    - tap: {id: message, role: field}
    - type: "{{fact.value}}"
    - tap: {id: send}

- id: notes-gather-in-folder
  instruction: In Notes, create a folder named "{{folder}}" and move "{{one.title}}" and "{{other.title}}" into it
  wordings: ['File my notes "{{one.title}}" and "{{other.title}}" in a new Notes folder called "{{folder}}"']
  translations: {zh: ["在笔记中新建文件夹“{{folder}}”，把“{{one.title}}”和“{{other.title}}”移进去"]}
  apps: [notes]
  difficulty: L3
  parameters:
    folder: {state: world.notes.new_folders}
    one: {state: apps.notes.notes, key: title, where: {binned: false}}
    other: {state: apps.notes.notes, key: title, where: {binned: false}}
  checks:
    - {state: apps.notes.folders, contains: {name: "{{folder}}"}}
    - {state: "apps.notes.notes.{{one.id}}.folder", equals: "{{folder}}"}
    - {state: "apps.notes.notes.{{other.id}}.folder", equals: "{{folder}}"}
  goal_screen: notes/move
  solution:
    - tap: Notes
    - tap: {id: folders}
    - tap: {id: new}
    - type: "{{folder}}"
    - tap: {id: enter}
    - tap: {id: up}
    - tap: {id: note, text: "{{one.title}}"}
    - tap: {id: move}
    - tap: {id: folder, text: "{{folder}}"}
    - tap: {id: up}
    - tap: {id: note, text: "{{other.title}}"}
    - tap: {id: move}
    - tap: {id: folder, text: "{{folder}}"}

- id: notes-alarm-before-departure
  instruction: Look up the departure time in my "{{fact.title}}" note in Notes, and add an alarm in Clock for {{lead}} minutes before it
  wordings: ['Add a Clock alarm that rings {{lead}} minutes ahead of the departure written in "{{fact.title}}" in Notes']
  translations: {zh: ["查一下笔记“{{fact.title}}”里的出发时间，在时钟里添加一个提前 {{lead}} 分钟的闹钟"]}
  apps: [notes, clock]
  difficulty: L2
  parameters:
    fact: {state: apps.notes.facts, key: title, where: {kind: time}}
    lead: {choices: [20, 25, 35, 40, 45, 50, 75, 90]}
    hour: {calc: "({{fact.number}} - {{lead}}) // 60"}
    minute: {calc: "({{fact.number}} - {{lead}}) % 60"}
    clashes: {state: apps.clock.alarms, where: {hour: "{{hour}}", minute: "{{minute}}"}, take: count, must: {below: 1}}
  checks:
    - {state: apps.clock.alarms, contains: {hour: "{{hour}}", minute: "{{minute}}", enabled: true}}
  goal_screen: clock/new_alarm
  solution:
    - tap: Notes
    - tap: {id: note, text: "{{fact.title}}"}
    - see: {id: text, has: "{{fact.value}}"}
    - press: home
    - tap: Clock
    - tap: {id: add_alarm}
    - type: "{{hour}}"
    - tap: {id: minute}
    - type: "{{minute}}"
    - tap: {id: enter}

- id: notes-list-from-text
  instruction: >-
    {{friend.name}} texted me in Messages with changes to my "{{list.title}}" checklist. Make them in Notes, pin the list,
    and then reply "{{reply}}"
  wordings:
    - >-
      Read the latest text from {{friend.name}} in Messages and update "{{list.title}}" in Notes as it asks. Pin that list
      too, and text back "{{reply}}"
  translations: {zh: ["{{friend.name}}发短信让我改一下“{{list.title}}”。请照着在笔记里改好并置顶这份清单，然后回复短信“{{reply}}”"]}
  apps: [notes, messages]
  difficulty: L4
  parameters:
    now: {state: os.time}
    friend: {state: apps.messages.threads, where: {archived: false}}
    list: {state: apps.notes.notes, key: title, where: {kind: list, pinned: false}}
    one: {state: world.notes.new_items}
    other: {state: world.notes.new_items}
    dropped: {state: "apps.notes.notes.{{list.id}}.todo"}
    add: {choices: ["Please add these two:"]}
    drop: {choices: ["And delete this one from the list:"]}
    reply: {choices: [All updated, List is ready, Sorted now, Changes made]}
  setup:
    - state:
        apps.messages.messages.+: {phone: "{{friend.phone}}", time: "{{now}}", text: "{{add}} {{one}}, {{other}}\n{{drop}} {{dropped}}"}
  checks:
    - {state: "apps.notes.notes.{{list.id}}.todo", contains: "{{one}}"}
    - {state: "apps.notes.notes.{{list.id}}.todo", contains: "{{other}}"}
    - {state: "apps.notes.notes.{{list.id}}.todo", lacks: "{{dropped}}"}
    - {state: "apps.notes.notes.{{list.id}}.pinned", equals: true}
    - {state: apps.messages.messages, contains: {phone: "{{friend.phone}}", text: "{{reply}}", sent: true}}
  via_screens: [messages/chat, notes/note]
  goal_screen: messages/chat
  solution:
    - tap: Messages
    - tap: {id: thread, text: "{{friend.name}}"}
    - see: {has: "{{dropped}}"}
    - press: home
    - tap: Notes
    - tap: {id: note, text: "{{list.title}}"}
    - tap: {id: pin}
    - tap: {id: remove_item, text: "{{dropped}}"}
    - tap: {id: item, role: field}
    - type: "{{one}}"
    - press: enter
    - type: "{{other}}"
    - press: enter
    - press: home
    - tap: Messages
    - tap: {id: message, role: field}
    - type: "{{reply}}"
    - tap: {id: send}

- id: notes-keep-clipboard
  instruction: Paste what I have copied into a new text note in Notes, titled "{{title}}"
  wordings: ['Save the text on my clipboard, and nothing else, as a text note in Notes with the title "{{title}}"']
  translations: {zh: ["把我刚复制的内容粘贴到一条新的文字笔记里，标题是“{{title}}”"]}
  apps: [notes]
  difficulty: L2
  parameters:
    title: {state: world.notes.new_titles}
    number: {range: [48100, 48999]}
  setup:
    - state: {os.clipboard: "https://example.com/read/{{number}}"}
  checks:
    - {state: apps.notes.notes, contains: {title: "{{title}}", text: "https://example.com/read/{{number}}", binned: false}}
  goal_screen: notes/create
  solution:
    - tap: Notes
    - tap: {detail: New note}
    - type: "{{title}}"
    - tap: {id: text}
    - tap: {id: paste}
    - tap: {id: save}
