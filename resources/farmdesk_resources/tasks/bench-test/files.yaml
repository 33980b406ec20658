- id: files-which-folder
  instruction: Which folder holds {{file.name}} in Files?
  wordings: ["I have lost track of {{file.name}}. Find out in Files which folder it is directly in"]
  translations: {zh: ["文件管理里的“{{file.name}}”直接存放在哪个文件夹？"]}
  apps: [files]
  parameters:
    file: {state: apps.files.files, where: {kind: document, binned: false}}
    # A file's name must not give its folder away.
    folder: {state: apps.files.folders, where: {path: {not: "{{file.folder}}"}}}
    names: {state: apps.files.folders, field: name, take: every}
  setup:
    - state:
        apps.files.files.{{file.id}}.folder: "{{folder.path}}"
  checks:
    - {answer: "{{folder.name}}", label: Folder, options: ["{{names}}"]}
  goal_screen: files/details
  solution:
    - tap: Files
    - tap: {id: category, text: Documents}
    - tap: {id: options, text: "{{file.name}}"}
    - tap: {id: details}
    - see: {id: fact, has: "{{folder.name}}"}

- id: files-mail-attachment
  instruction: Share {{file.name}} from Files through Postbird, as an email to {{person.email}}
  wordings: ["Email {{file.name}} to {{person.email}}, by sharing it from Files to Postbird"]
  translations: {zh: ["把文件管理里的“{{file.name}}”通过{{mail}}发邮件给 {{person.email}}"]}
  apps: [files, mail]
  difficulty: L2
  parameters:
    file: {state: apps.files.files, where: {kind: document, binned: false}}
    person: {state: apps.contacts.people, where: {email: {has: "@"}}}
    mail: {choices: [Postbird]}
  checks:
    - {state: apps.mail.mails, contains: {folder: sent, to: ["{{person.email}}"], cc: [], attachments: ["{{file.name}}"]}}
  goal_screen: mail/shared
  solution:
    - tap: Files
    - tap: {id: category, text: Documents}
    - tap: {id: options, text: "{{file.name}}"}
    - tap: {id: share}
    - tap: Postbird
    - tap: {id: to, role: field}
    - type: "{{person.email}}"
    - tap: {id: send}

- id: files-total-bills
  instruction: Add up the amounts due on all the bills in the {{folder.path}} folder in Files. What is the total?
  wordings: ["How much do I owe altogether? The bills are in Files, under {{folder.path}}"]
  translations: {zh: ["文件管理的“{{folder.path}}”文件夹里，所有账单的应缴金额加起来是多少？"]}
  apps: [files]
  difficulty: L3
  parameters:
    folder: {state: apps.files.folders, where: {id: bills}}
    bills: {state: apps.files.facts, where: {kind: amount}, take: every, must: {size: 3}}
    total: {state: apps.files.facts, where: {kind: amount}, field: number, take: sum, format: amount}
  checks:
    - {answer: "{{total}}", label: Total due, type: number}
  goal_screen: files/preview
  solution:
    - tap: Files
    - tap: {id: browse}
    - tap: {id: folder, text: "{{folder.parent}}"}
    - tap: {id: folder, text: "{{folder.name}}"}
    - for_each: bills
      do:
        - tap: {id: file, text: "{{bills.name}}"}
        - see: {id: line, has: "{{bills.value}}"}
        - tap: {id: up}

- id: files-back-up-starred
  instruction: In Files, create a folder named "{{name}}" at the top of Internal storage, and copy every starred file into it. Leave the bin alone
  wordings: ['Make copies of all my starred files in a new Files folder "{{name}}", directly in Internal storage. Skip those in the bin']
  translations: {zh: ["在文件管理的内部存储根目录下新建文件夹“{{name}}”，把所有已加星标的文件复制进去，回收站里的不算"]}
  apps: [files]
  difficulty: L3
  parameters:
    name: {state: world.files.new_folders}
    starred: {state: apps.files.files, where: {starred: true, binned: false}, take: every, must: {size: 2}}
  checks:
    - {state: apps.files.folders, contains: {path: "{{name}}"}}
    - state: apps.files.files
      contains: {name: "{{starred.name}}", size_kb: "{{starred.size_kb}}", folder: "{{name}}", binned: false}
      for_each: starred
  goal_screen: files/copy
  solution:
    - tap: Files
    - tap: {id: browse}
    - tap: {id: new_folder}
    - type: "{{name}}"
    - tap: {id: enter}
    - tap: {id: up}
    - tap: {id: category, text: Starred}
    - for_each: starred
      do:
        - tap: {id: options, text: "{{starred.name}}"}
        - tap: {id: copy}
        - tap: {id: folder, text: "{{name}}"}
        - tap: {id: place}
