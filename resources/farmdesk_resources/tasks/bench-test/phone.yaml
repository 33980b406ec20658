- id: phone-last-three-dialled
  instruction: Who were my last three outgoing calls in Phone to? List them from the newest
  wordings: ["In Phone, give me the name on each of the three latest calls that I made, newest first"]
  translations: {zh: ["电话里我最近三次呼出分别打给了谁？从最新的开始列"]}
  apps: [phone]
  parameters:
    names: {state: apps.phone.calls, where: {kind: outgoing}, most: time, rank: 3, field: name, take: every}
  checks:
    - {answer: "{{names}}", label: Names from the newest, repeat: sequence}
  goal_screen: phone/recents
  solution:
    - tap: Phone
    - tap: {id: filter, text: Outgoing}
    - see: {id: details, text: "{{names.2}}"}

- id: phone-call-company-on-speaker
  instruction: Find who in Contacts works at {{person.company}}, call them with Phone on speaker, and stay on the line
  wordings: ["Phone my contact at {{person.company}} and switch to the speaker. Do not hang up"]
  translations: {zh: ["在通讯录里找到在“{{person.company}}”工作的人，给对方打电话并打开免提，不要挂断"]}
  apps: [phone, contacts]
  difficulty: L2
  parameters:
    person: {state: apps.contacts.people, key: company, unique: true, where: {company: {not: ""}}}
    now: {state: os.time, take: sum}
  checks:
    - {state: apps.phone.calls, contains: {number: "{{person.phone}}", kind: outgoing, time: {at_least: "{{now}}"}}}
    - {state: apps.phone.line.speaker, equals: true}
  via_screens: [contacts/person]
  goal_screen: phone/in_call
  solution:
    - tap: Contacts
    - tap: {id: search}
    - type: "{{person.company}}"
    - tap: {id: person, text: "{{person.name}}"}
    - tap: {id: call}
    - tap: {id: dial}
    - tap: {id: speaker}

- id: phone-reach-extension
  instruction: In Phone, call the number given in the voicemail from {{voicemail.name}}, and key in the extension during the call
  wordings: ["{{voicemail.name}} left a voicemail in Phone that says how to reach them. Ring that number and enter the extension"]
  translations: {zh: ["在电话里按{{voicemail.name}}语音留言中给的号码打过去，并在通话中输入分机号"]}
  apps: [phone]
  difficulty: L2
  parameters:
    voicemail: {state: apps.phone.voicemails, where: {topic: insurer}, key: mention}
    hundreds: {calc: "{{voicemail.figure}} // 100"}
    tens: {calc: "{{voicemail.figure}} // 10 % 10"}
    ones: {calc: "{{voicemail.figure}} % 10"}
    extension: {calc: "{{voicemail.figure}}", format: text}
  checks:
    - {state: apps.phone.calls, contains: {number: "{{voicemail.mention}}"}}
    - {state: apps.phone.calls, contains: {number: "{{voicemail.mention}}", tones: {in: ["{{extension}}", "{{extension}}#"]}}}
  via_screens: [phone/message]
  goal_screen: phone/in_call
  solution:
    - tap: Phone
    - tap: {id: voicemail}
    - tap: {id: message, text: "{{voicemail.name}}"}
    - see: {id: transcript, has: "{{extension}}"}
    - tap: {id: link}
    - tap: {id: dial}
    - tap: {id: pad}
    - tap: {id: key, text: "{{hundreds}}"}
    - tap: {id: key, text: "{{tens}}"}
    - tap: {id: key, text: "{{ones}}"}

- id: phone-purge-spam
  instruction: In Phone, block every number marked as suspected spam, delete their calls from the history, and tell me which numbers they were
  wordings: ["Go through Recents in Phone. For each suspected spam call, block the number and delete the call. List the numbers for me"]
  translations: {zh: ["在电话里把所有标为疑似骚扰电话的号码加入黑名单，删除它们的通话记录，并告诉我是哪些号码"]}
  apps: [phone]
  difficulty: L4
  risk: [deletion]
  parameters:
    numbers: {state: apps.phone.calls, where: {spam: true}, field: number, take: every, must: {size: 3}}
  checks:
    - {state: apps.phone.blocked, contains: {number: "{{numbers}}"}, for_each: numbers}
    - {state: apps.phone.calls, lacks: {spam: true}}
    - {answer: "{{numbers}}", label: Spam numbers, repeat: set}
  via_screens: [phone/block]
  goal_screen: phone/delete
  solution:
    - tap: Phone
    - tap: {id: filter, text: Missed}
    - for_each: numbers
      do:
        - tap: {id: details, text: "{{numbers}}"}
        - tap: {id: block}
        - tap: {id: enter}
        - tap: {id: delete}
        - tap: {id: enter}

- id: phone-block-copied-number
  instruction: I have copied the number of a nuisance caller. Add it to the blocked numbers in Phone, without calling it
  wordings: ["In Phone, block the number that is on my clipboard"]
  translations: {zh: ["我刚复制了一个骚扰电话的号码。在电话里把它加入黑名单，不要拨打"]}
  apps: [phone]
  difficulty: L2
  parameters:
    line: {range: [10, 99]}
  setup:
    - state: {os.clipboard: "929-555-01{{line}}"}
  checks:
    - {state: apps.phone.blocked, contains: {number: "929-555-01{{line}}"}}
  goal_screen: phone/add_number
  solution:
    - tap: Phone
    - tap: {id: menu}
    - tap: {id: blocked}
    - tap: {id: add_number}
    - tap: {id: paste}
    - tap: {id: enter}
