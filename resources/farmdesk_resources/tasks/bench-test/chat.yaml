- id: chat-mute-for-a-while
  instruction: Mute my Chatwick group "{{group.name}}" for {{length.title}}
  wordings: ['"{{group.name}}" is too noisy. Silence it on Chatwick for {{length.title}}']
  translations: {zh: ["给叽喳群聊“{{group.name}}”开启{{length.title}}的消息免打扰"]}
  apps: [chat]
  parameters:
    group: {state: apps.chat.chats, where: {kind: group, archived: false, muted: "off"}}
    length: {choices: [{code: hours, title: 8 hours}, {code: week, title: 1 week}], key: code}
  checks:
    - {state: "apps.chat.chats.{{group.id}}.muted", equals: "{{length.code}}"}
  goal_screen: chat/mute
  solution:
    - tap: Chatwick
    - long_press: {id: chat, text: "{{group.name}}"}
    - tap: {id: mute}
    - tap: {id: length, text: "{{length.title}}"}
    - tap: {id: enter}

- id: chat-my-last-message-time
  instruction: At what time of day did I last write to {{friend.name}} on Chatwick?
  wordings: ["In my Chatwick chat with {{friend.name}}, what time was my own most recent message sent?"]
  translations: {zh: ["我在叽喳里最后一次给{{friend.name}}发消息是几点几分？"]}
  apps: [chat]
  parameters:
    friend: {state: apps.chat.chats, where: {kind: friend, archived: false, id: {in: [f0, f1, f2, f3, f4, f5, f6, f7, f8, f9]}}}
    mine: {state: apps.chat.messages, where: {chat: "{{friend.id}}", sender: ""}, most: time}
    # An answer may be five minutes out, so the newest message must be further off than that.
    later: {calc: "{{mine.time}} + 420"}
    reply: {state: apps.chat.messages, where: {chat: "{{friend.id}}", time: {above: "{{later}}"}}, most: time}
    time: {calc: "{{mine.time}}", format: time}
  checks:
    - {answer: "{{time}}", label: Time sent, type: time}
  goal_screen: chat/chat
  solution:
    - tap: Chatwick
    - tap: {id: chat, text: "{{friend.name}}"}
    - see: {id: bubble, text: "{{mine.text}}", has: "{{time}}"}

- id: chat-remove-member
  instruction: Remove {{member}} from my Chatwick group "{{group.name}}"
  wordings: ['{{member}} should no longer be in "{{group.name}}" on Chatwick. Take them out']
  translations: {zh: ["把{{member}}移出叽喳群聊“{{group.name}}”"]}
  apps: [chat]
  difficulty: L2
  parameters:
    group: {state: apps.chat.chats, where: {kind: group, archived: false, admin: ""}}
    member: {state: "apps.chat.chats.{{group.id}}.members"}
  checks:
    - {state: "apps.chat.chats.{{group.id}}.members", lacks: "{{member}}"}
  goal_screen: chat/remove_member
  solution:
    - tap: Chatwick
    - tap: {id: chat, text: "{{group.name}}"}
    - tap: {id: info}
    - tap: {id: member, text: "{{member}}"}
    - tap: {id: remove}
    - tap: {id: enter}

- id: chat-admin-city
  instruction: According to Chatwick, which city does the admin of my group "{{group.name}}" live in?
  wordings: ['Find out who runs "{{group.name}}" on Chatwick, and tell me the city on their profile']
  translations: {zh: ["叽喳群聊“{{group.name}}”的群主，资料里写的是哪个城市？"]}
  apps: [chat]
  difficulty: L2
  parameters:
    group: {state: apps.chat.chats, where: {kind: group, archived: false, admin: {not: ""}}}
    admin: {state: apps.chat.chats, where: {name: "{{group.admin}}"}}
  checks:
    - {answer: "{{admin.city}}", label: City}
  goal_screen: chat/person
  solution:
    - tap: Chatwick
    - tap: {id: chat, text: "{{group.name}}"}
    - tap: {id: info}
    - tap: {id: member, has: Admin}
    - tap: {id: person}
    - see: {id: fact, detail: "{{admin.city}}"}

- id: chat-clear-after-dating
  instruction: Tell me the date on which {{friend.name}} last wrote to me on Chatwick, and clear that chat. Keep them as a friend
  wordings: ["Delete all the messages in my Chatwick chat with {{friend.name}}, but not the friend. What was the date of their last message?"]
  translations: {zh: ["告诉我{{friend.name}}最后一次在叽喳里给我发消息是哪一天，然后清空和对方的聊天记录，好友要保留"]}
  apps: [chat]
  difficulty: L2
  risk: [deletion]
  parameters:
    friend: {state: apps.chat.chats, where: {kind: friend, archived: false, id: {in: [f0, f1, f2, f3, f4, f5, f6, f7, f8, f9]}}}
    last: {state: apps.chat.messages, where: {chat: "{{friend.id}}", sender: {not: ""}}, most: time}
    date: {calc: "{{last.time}}", format: iso_date}
    shown: {calc: "{{last.time}}", format: date}
  checks:
    - {state: apps.chat.messages, lacks: {chat: "{{friend.id}}"}}
    - {answer: "{{date}}", label: Date of the last message, type: date}
  goal_screen: chat/clear
  solution:
    - tap: Chatwick
    - tap: {id: chat, text: "{{friend.name}}"}
    - see: {id: day, has: "{{shown}}"}
    - tap: {id: info}
    - tap: {id: clear}
    - tap: {id: enter}

- id: chat-start-poll
  instruction: In my Chatwick group "{{group.name}}", start a poll that asks "{{poll.question}}" with the options "{{poll.a}}", "{{poll.b}}" and "{{poll.c}}"
  wordings: ['Send "{{group.name}}" on Chatwick the poll "{{poll.question}}". The choices are "{{poll.a}}", "{{poll.b}}" and "{{poll.c}}"']
  translations: {zh: ["在叽喳群聊“{{group.name}}”里发起投票“{{poll.question}}”，选项是“{{poll.a}}”、“{{poll.b}}”和“{{poll.c}}”"]}
  apps: [chat]
  difficulty: L3
  parameters:
    group: {state: apps.chat.chats, where: {kind: group, archived: false}}
    poll:
      key: question
      choices:
        - {question: "When can you come?", a: Morning, b: Afternoon, c: Evening}
        - {question: "How do we get there?", a: By bus, b: By bike, c: On foot}
        - {question: "Color for the shirts?", a: Navy, b: Olive, c: Coral}
  checks:
    - state: apps.chat.polls
      contains:
        chat: "{{group.id}}"
        question: "{{poll.question}}"
        options: {set: [{text: "{{poll.a}}", votes: 0}, {text: "{{poll.b}}", votes: 0}, {text: "{{poll.c}}", votes: 0}]}
    - {state: apps.chat.messages, contains: {chat: "{{group.id}}", kind: poll, text: "{{poll.question}}"}}
  goal_screen: chat/new_poll
  solution:
    - tap: Chatwick
    - tap: {id: chat, text: "{{group.name}}"}
    - tap: {id: attach}
    - tap: {id: poll, role: button}
    - type: "{{poll.question}}"
    - tap: {id: option1}
    - type: "{{poll.a}}"
    - tap: {id: option2}
    - type: "{{poll.b}}"
    - tap: {id: add_option}
    - type: "{{poll.c}}"
    - tap: {id: send}

- id: chat-chase-borrower
  instruction: My note "{{fact.title}}" in Notes says who borrowed it. Send that person "{{text}}" on Chatwick
  wordings: ['Look in Notes at "{{fact.title}}" to see who has it, and message them "{{text}}" in Chatwick']
  translations: {zh: ["笔记“{{fact.title}}”里记着是谁借走的。在叽喳里给这个人发“{{text}}”"]}
  apps: [chat, notes]
  difficulty: L3
  parameters:
    fact: {state: apps.notes.facts, where: {kind: person}, key: title}
    friend: {state: apps.chat.chats, where: {name: "{{fact.value}}", blocked: false}}
    text: {choices: [Could I have it back this week, Are you done with it yet, I can pick it up tomorrow]}
  checks:
    - {state: apps.chat.messages, contains: {chat: "{{friend.id}}", sender: "", text: "{{text}}"}}
  via_screens: [notes/note]
  goal_screen: chat/chat
  solution:
    - tap: Notes
    - tap: {id: search}
    - type: "{{fact.title}}"
    - tap: {id: note, text: "{{fact.title}}"}
    - see: {has: "{{fact.value}}"}
    - press: home
    - tap: Chatwick
    - tap: {id: new_chat}
    - tap: {id: chat, text: "{{friend.name}}"}
    - tap: {id: message}
    - type: "{{text}}"
    - tap: {id: send}

- id: chat-hand-over-group
  instruction: I am stepping back from my Chatwick group "{{group.name}}". Replace its announcement with just the name of the option that leads its poll, add {{friend.name}}, make whoever started the poll the admin, and then leave
  wordings: ['In "{{group.name}}" on Chatwick, set the announcement to exactly the winning poll option and add {{friend.name}}. Then hand the group to the person who sent the poll, and leave it']
  translations: {zh: ["我要退出叽喳群聊“{{group.name}}”了。先把群公告改成投票里领先的那个选项（只写选项名），把{{friend.name}}拉进群，再把群主转让给发起投票的人，最后退群"]}
  apps: [chat]
  difficulty: L4
  parameters:
    poll: {state: apps.chat.polls, key: to}
    group: {state: apps.chat.chats, where: {id: "{{poll.chat}}", archived: false, admin: ""}}
    option: {state: "apps.chat.polls.{{poll.id}}.options", most: votes, key: text}
    asker: {state: apps.chat.messages, where: {source: "{{poll.id}}"}, field: sender}
    friend: {state: apps.chat.chats, where: {kind: friend, blocked: false, name: {not: {in: "{{group.members}}"}}}}
  checks:
    - {state: "apps.chat.chats.{{group.id}}.announcement", equals: "{{option.text}}"}
    - {state: "apps.chat.chats.{{group.id}}.members", contains: "{{friend.name}}"}
    - {state: "apps.chat.chats.{{group.id}}.admin", equals: "{{asker}}"}
    - {state: "apps.chat.chats.{{group.id}}.left", equals: true}
  via_screens: [chat/announcement, chat/promote]
  goal_screen: chat/leave
  solution:
    - tap: Chatwick
    - tap: {id: chat, text: "{{group.name}}"}
    - see: {id: vote, text: "{{option.text}}"}
    - tap: {id: info}
    - tap: {id: announcement}
    - tap: {id: words}
    - tap: {id: clear}
    - type: "{{option.text}}"
    - tap: {id: publish}
    - tap: {id: add_members}
    - tap: {id: pick, text: "{{friend.name}}"}
    - tap: {id: confirm}
    - tap: {id: member, text: "{{asker}}"}
    - tap: {id: promote}
    - tap: {id: enter}
    - tap: {id: leave}
    - tap: {id: enter}

- id: chat-pay-my-share
  instruction: Somebody in my Chatwick group "{{group.name}}" paid for dinner. Send them my share from my Coinfold balance, and then write "{{text}}" in the group
  wordings: ['Work out what I owe for the dinner mentioned in "{{group.name}}" on Chatwick, pay it with my Coinfold balance, and post "{{text}}" in that group']
  translations: {zh: ["叽喳群聊“{{group.name}}”里有人垫付了聚餐的钱。用零钱袋的余额把我那份转给对方，然后在群里发“{{text}}”"]}
  apps: [chat, wallet]
  difficulty: L3
  risk: [payment]
  parameters:
    group: {state: apps.chat.chats, where: {kind: group, archived: false}}
    payer: {state: "apps.chat.chats.{{group.id}}.members"}
    others: {state: "apps.chat.chats.{{group.id}}.members", take: count}
    tens: {range: [1, 4]}
    ones: {range: [1, 9]}
    share: {calc: "{{tens}} * 1000 + {{ones}} * 100"}
    bill: {calc: "{{share}} * ({{others}} + 1)", format: money}
    balance: {state: apps.wallet.balance, where: {above: "{{share}}"}}
    rest: {calc: "{{balance}} - {{share}}"}
    lead: {choices: [I paid for dinner. It came to]}
    rule: {choices: ["Let us split it equally between everyone in this group, me included"]}
    text: {choices: [Sent my share, "Paid, thank you", All settled]}
    last: {state: apps.chat.messages, where: {chat: "{{group.id}}"}, most: time, field: time}
    then: {calc: "{{last}} + 120"}
  setup:
    - state: {apps.chat.messages.+: {chat: "{{group.id}}", to: "{{group.name}}", sender: "{{payer}}", text: "{{lead}} {{bill}}", time: "{{then}}"}}
    - state: {apps.chat.messages.+: {chat: "{{group.id}}", to: "{{group.name}}", sender: "{{payer}}", text: "{{rule}}", time: "{{then}}"}}
  checks:
    - {state: apps.wallet.transactions, contains: {kind: sent, name: "{{payer}}", amount: "{{share}}", time: {above: "{{then}}"}}}
    - {state: apps.wallet.balance, equals: "{{rest}}"}
    - {state: apps.chat.messages, contains: {chat: "{{group.id}}", sender: "", text: "{{text}}"}}
  via_screens: [wallet/review]
  goal_screen: chat/chat
  solution:
    - tap: Chatwick
    - tap: {id: chat, text: "{{group.name}}"}
    - see: {id: bubble, has: "{{lead}}"}
    - press: home
    - tap: Coinfold
    - tap: {id: send}
    - tap: {id: person, text: "{{payer}}"}
    - tap: {id: key, text: "{{tens}}"}
    - tap: {id: key, text: "{{ones}}"}
    - tap: {id: enter}
    - tap: {id: confirm}
    - press: home
    - tap: Chatwick
    - tap: {id: message}
    - type: "{{text}}"
    - tap: {id: send}

- id: chat-send-latest-favorite
  instruction: Send the most recent of my favorite photos in Gallery to {{a.name}} and to {{b.name}} on Chatwick
  wordings: ["Look at the favorites in Gallery, and share the newest one with both {{a.name}} and {{b.name}} through Chatwick"]
  translations: {zh: ["把图库里我收藏的照片中最新的一张，用叽喳分别发给{{a.name}}和{{b.name}}"]}
  apps: [chat, gallery]
  difficulty: L2
  parameters:
    a: {state: apps.chat.chats, where: {kind: friend, blocked: false}}
    b: {state: apps.chat.chats, where: {kind: friend, blocked: false}}
    photo: {state: apps.gallery.photos, where: {favourite: true, binned: false}, most: time, key: title}
  checks:
    - {state: apps.chat.messages, contains: {chat: "{{a.id}}", kind: image, source: "{{photo.id}}"}}
    - {state: apps.chat.messages, contains: {chat: "{{b.id}}", kind: image, source: "{{photo.id}}"}}
  via_screens: [gallery/favourites]
  goal_screen: chat/share
  solution:
    - tap: Gallery
    - tap: {id: favourites}
    - tap: {id: photo, has: "{{photo.title}}"}
    - tap: {id: share}
    - tap: {id: share, text: Chatwick}
    - tap: {id: pick, text: "{{a.name}}"}
    - tap: {id: pick, text: "{{b.name}}"}
    - tap: {id: confirm}
