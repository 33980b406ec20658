- id: files-read-reference
  instruction: Open {{fact.name}} in Files. What is the {{fact.label}}?
  wordings: ["I need the {{fact.label}} from {{fact.name}}, which is somewhere in Files"]
  translations: {zh: ["在文件管理中打开“{{fact.name}}”，里面的{{fact.label}}是什么？"]}
  apps: [files]
  parameters:
    fact: {state: apps.files.facts, where: {kind: reference}}
  checks:
    - {answer: "{{fact.value}}", label: Reference}
  goal_screen: files/preview
  solution:
    - tap: Files
    - tap: {id: category, text: Documents}
    - tap: {id: file, text: "{{fact.name}}"}
    - see: {id: line, has: "{{fact.value}}"}

- id: files-bin-largest
  instruction: In Files, move the largest file of the {{kind.label}} category to the bin, and tell me its size in MB
  wordings: ["I need space. Bin my biggest file under {{kind.label}} in Files. How many MB was it?"]
  translations: {zh: ["在文件管理中把“{{kind.label}}”分类里最大的文件移到回收站，并告诉我它有多少 MB"]}
  apps: [files]
  risk: [deletion]
  parameters:
    kind: {choices: [{code: video, label: Videos}, {code: audio, label: Audio}, {code: archive, label: Archives}], key: code}
    count: {state: apps.files.files, where: {kind: "{{kind.code}}", binned: false}, take: count, must: {at_least: 3}}
    file: {state: apps.files.files, where: {kind: "{{kind.code}}", binned: false}, most: size_kb}
    size: {calc: "{{file.size_kb}} / 1000"}
  checks:
    - {state: "apps.files.files.{{file.id}}.binned", equals: true}
    - {answer: "{{size}}", label: Size in MB, type: number}
  goal_screen: files/options
  solution:
    - tap: Files
    - tap: {id: category, text: "{{kind.label}}"}
    - see: {id: file, has: "{{size}}"}
    - tap: {id: options, text: "{{file.name}}"}
    - tap: {id: delete}

- id: files-rename
  instruction: In Files, rename {{file.name}} to "{{name}}.pdf"
  wordings: ['Change the name of {{file.name}} in Files to "{{name}}.pdf"']
  translations: {zh: ["在文件管理中把“{{file.name}}”重命名为“{{name}}.pdf”"]}
  apps: [files]
  difficulty: L2
  parameters:
    file: {state: apps.files.files, where: {name: {has: .pdf}, binned: false}}
    name: {state: world.files.new_names}
  checks:
    - {state: "apps.files.files.{{file.id}}.name", equals: "{{name}}.pdf"}
  goal_screen: files/rename
  solution:
    - tap: Files
    - tap: {id: category, text: Documents}
    - tap: {id: options, text: "{{file.name}}"}
    - tap: {id: rename}
    - tap: {id: clear}
    - type: "{{name}}.pdf"
    - tap: {id: enter}

- id: files-move-to-subfolder
  instruction: In Files, move {{file.name}} to the {{folder.name}} folder inside {{folder.parent}}
  wordings: ["{{file.name}} belongs in {{folder.path}}. Move it there in Files"]
  translations: {zh: ["在文件管理中把“{{file.name}}”移动到“{{folder.parent}}”下的“{{folder.name}}”文件夹"]}
  apps: [files]
  difficulty: L2
  parameters:
    folder: {state: apps.files.folders, where: {parent: {not: ""}}}
    file: {state: apps.files.files, where: {binned: false, folder: {not: "{{folder.path}}"}}}
  checks:
    - {state: "apps.files.files.{{file.id}}.folder", equals: "{{folder.path}}"}
  goal_screen: files/move
  solution:
    - tap: Files
    - tap: {id: search}
    - type: "{{file.name}}"
    - tap: {id: options, text: "{{file.name}}"}
    - tap: {id: move}
    - tap: {id: folder, text: "{{folder.parent}}"}
    - tap: {id: folder, text: "{{folder.name}}"}
    - tap: {id: place}

- id: files-paper-to-event
  instruction: >-
    {{fact.name}} in Files gives a start time. Add "{{title}}" to Calendar on {{date}}, starting {{lead}} minutes before
    that time. Also star the file, and move it to the {{folder.name}} folder
  wordings:
    - >-
      In Files, read when {{fact.name}} says it starts, star it and move it into {{folder.name}}. Then create the Calendar
      event "{{title}}" for {{lead}} minutes earlier than that, on {{date}}
  translations: {zh: ["文件管理里的“{{fact.name}}”写着开始时间。请在日历中新建{{date}}的日程“{{title}}”，比那个时间早 {{lead}} 分钟开始；再给这个文件加星标，并移动到“{{folder.name}}”文件夹"]}
  apps: [files, calendar]
  difficulty: L4
  parameters:
    fact: {state: apps.files.facts, where: {kind: time}}
    file: {state: apps.files.files, where: {id: "{{fact.id}}", starred: false}}
    folder: {state: apps.files.folders, where: {id: {in: [documents, backups]}}}
    title: {choices: [Leave home, Catch the bus, Get ready, Call a taxi, Set off]}
    lead: {choices: [20, 35, 40, 50]}
    today: {state: os.time, take: sum, format: midnight}
    ahead: {range: [2, 24]}
    day: {calc: "{{today}} + {{ahead}} * 86400"}
    hour: {calc: "({{fact.number}} - {{lead}}) // 60", must: {at_least: 10}}
    minute: {calc: "({{fact.number}} - {{lead}}) % 60", must: {at_least: 10}}
    start: {calc: "{{day}} + {{hour}} * 3600 + {{minute}} * 60"}
    iso_today: {calc: "{{today}}", format: iso_date}
    iso_day: {calc: "{{day}}", format: iso_date}
    date: {calc: "{{day}}", format: date}
    turns: {state: world.calendar.month_starts, where: {above: "{{iso_today}}", at_most: "{{iso_day}}"}, take: every}
  checks:
    - {state: "apps.files.files.{{file.id}}.starred", equals: true}
    - {state: "apps.files.files.{{file.id}}.folder", equals: "{{folder.path}}"}
    - {state: apps.calendar.events, contains: {title: "{{title}}", start_at: "{{start}}", repeat: never}}
  via_screens: [files/preview]
  goal_screen: calendar/create
  solution:
    - tap: Files
    - tap: {id: category, text: Documents}
    - tap: {id: file, text: "{{fact.name}}"}
    - see: {id: line, has: "{{fact.value}}"}
    - tap: {id: star}
    - tap: {id: move}
    - tap: {id: folder, text: "{{folder.name}}"}
    - tap: {id: place}
    - press: home
    - tap: Calendar
    - tap: {id: create}
    - type: "{{title}}"
    - tap: {id: date}
    - {for_each: turns, do: [{tap: {detail: Next month}}]}
    - tap: {id: day, detail: "{{date}}"}
    - tap: {id: enter}
    - tap: {id: start}
    - tap: {id: hour, text: "{{hour}}"}
    - tap: {id: minute, text: "{{minute}}"}
    - tap: {id: enter}
    - tap: {id: save}
