- id: social-unblock
  instruction: I blocked somebody on Picnook by mistake. Unblock {{account.name}}
  wordings: ["Take {{account.name}} off my blocked list on Picnook"]
  translations: {zh: ["我在拾图上误拉黑了人，把{{account.name}}移出黑名单"]}
  apps: [social]
  parameters:
    account: {state: apps.social.accounts, where: {following: false, follows_me: false, asking: false}}
    other: {state: apps.social.accounts, where: {kind: creator, following: false}}
  setup:
    - state: {"apps.social.accounts.{{account.id}}.blocked": true, "apps.social.accounts.{{other.id}}.blocked": true}
  checks:
    - {state: "apps.social.accounts.{{account.id}}.blocked", equals: false}
  goal_screen: social/blocked
  solution:
    - tap: Picnook
    - tap: {id: me}
    - tap: {id: settings}
    - tap: {id: blocked}
    - tap: {id: unblock, detail: "{{account.name}}"}

- id: social-post-date
  instruction: On what date was "{{post.caption}}" posted on Picnook?
  wordings: ['When did {{post.author}} publish the Picnook post "{{post.caption}}"? Give the date']
  translations: {zh: ["拾图的帖子“{{post.caption}}”是哪一天发布的？"]}
  apps: [social]
  parameters:
    post: {state: apps.social.posts, where: {account: {not: ""}}, key: caption}
    date: {calc: "{{post.time}}", format: iso_date}
    shown: {calc: "{{post.time}}", format: date}
  checks:
    - {answer: "{{date}}", label: Date posted, type: date}
  goal_screen: social/post
  solution:
    - tap: Picnook
    - tap: {id: search}
    - type: "{{post.caption}}"
    - tap: {id: post, text: "{{post.caption}}"}
    - see: {id: fact, has: "{{shown}}"}

- id: social-pin-own-post
  instruction: Pin my post "{{post.caption}}" to my Picnook profile
  wordings: ['I want "{{post.caption}}" to come first on my Picnook profile. Pin it']
  translations: {zh: ["把我的帖子“{{post.caption}}”在拾图主页置顶"]}
  apps: [social]
  parameters:
    post: {state: apps.social.posts, where: {account: ""}, key: caption}
  checks:
    - {state: "apps.social.posts.{{post.id}}.pinned", equals: true}
  goal_screen: social/menu
  solution:
    - tap: Picnook
    - tap: {id: me}
    - tap: {id: post, text: "{{post.caption}}"}
    - tap: {id: menu}
    - tap: {id: pin}

- id: social-report
  instruction: Report the Picnook post "{{post.caption}}", because {{reason.words}}
  wordings: ['On Picnook, file a report on "{{post.caption}}" by {{post.author}}: {{reason.words}}']
  translations: {zh: ["举报拾图的帖子“{{post.caption}}”，因为{{reason.words}}"]}
  apps: [social]
  difficulty: L2
  parameters:
    post: {state: apps.social.posts, where: {account: {not: ""}}, key: caption}
    reason:
      key: code
      choices:
        - {code: stolen, title: Stolen work, words: they took my photo and posted it as their own}
        - {code: bullying, title: Bullying, words: it was posted to harass and humiliate a classmate}
  checks:
    - {state: "apps.social.posts.{{post.id}}.reported", equals: "{{reason.code}}"}
  goal_screen: social/report
  solution:
    - tap: Picnook
    - tap: {id: search}
    - type: "{{post.caption}}"
    - tap: {id: post, text: "{{post.caption}}"}
    - tap: {id: menu}
    - tap: {id: report}
    - tap: {id: reason, text: "{{reason.title}}"}
    - tap: {id: submit}

- id: social-drop-largest-collection
  instruction: Delete my Picnook collection that holds the most posts, and tell me what it was called
  wordings: ["Which of my Picnook collections is the biggest? Delete that collection, and give me its name"]
  translations: {zh: ["删除我在拾图上帖子最多的那个收藏夹，并告诉我它叫什么"]}
  apps: [social]
  difficulty: L2
  risk: [deletion]
  parameters:
    collection: {state: apps.social.collections, where: {posts: {size: {at_least: 4}}}}
    rivals: {state: apps.social.collections, where: {posts: {size: {at_least: 4}}}, take: count, must: {in: [1]}}
  checks:
    - {state: apps.social.collections, lacks: {id: "{{collection.id}}"}}
    - {answer: "{{collection.name}}", label: Collection name}
  goal_screen: social/delete_collection
  solution:
    - tap: Picnook
    - tap: {id: me}
    - tap: {id: saved}
    - tap: {id: collection, text: "{{collection.name}}"}
    - tap: {id: delete}
    - tap: {id: enter}

- id: social-more-total-likes
  instruction: Adding up all their Picnook posts, who has more likes, {{a.name}} or {{b.name}}? And how many does {{a.name}} have in all?
  wordings: ["What do the likes on all the Picnook posts by {{a.name}} add up to? And is that account or {{b.name}} ahead on total likes?"]
  translations: {zh: ["把拾图上所有帖子的获赞数加起来，{{a.name}}和{{b.name}}谁更多？{{a.name}}一共有多少个赞？"]}
  apps: [social]
  difficulty: L3
  parameters:
    a: {state: apps.social.accounts, where: {kind: creator}}
    b: {state: apps.social.accounts, where: {kind: creator}}
    posts: {state: apps.social.posts, where: {account: "{{a.id}}"}, take: every}
    theirs: {state: apps.social.posts, where: {account: "{{a.id}}"}, field: likes, take: sum}
    mine: {state: apps.social.posts, where: {account: "{{a.id}}", liked: true}, take: count}
    total: {calc: "{{theirs}} + {{mine}}"}
    rival: {state: apps.social.posts, where: {account: "{{b.id}}"}, field: likes, take: sum}
    gap: {calc: "{{total}} - {{rival}}", must: {not: {at_least: -9, at_most: 9}}}
    winner: {choices: [{name: "{{a.name}}", likes: "{{total}}"}, {name: "{{b.name}}", likes: "{{rival}}"}], most: likes}
    last: {state: apps.social.posts, where: {account: "{{b.id}}"}, least: time}
  checks:
    - {answer: "{{winner.name}}", label: More likes in all, options: ["{{a.name}}", "{{b.name}}"]}
    - {answer: "{{total}}", label: "Total likes of {{a.name}}", type: number}
  goal_screen: social/search
  solution:
    - tap: Picnook
    - tap: {id: search}
    - type: "{{a.name}}"
    - press: enter
    - {see: {id: post, text: "{{posts.caption}}"}, for_each: posts}
    - tap: {id: query}
    - tap: {id: clear}
    - type: "{{b.name}}"
    - press: enter
    - see: {id: post, text: "{{last.caption}}"}

- id: social-edit-oldest
  instruction: Edit my oldest Picnook post. Change its caption to "{{caption}}" and turn its comments off
  wordings: ['On the first post I ever made on Picnook, replace the caption with "{{caption}}" and stop allowing comments']
  translations: {zh: ["编辑我在拾图上最早的那篇帖子：把配文改成“{{caption}}”，并关闭评论"]}
  apps: [social]
  difficulty: L3
  parameters:
    post: {state: apps.social.posts, where: {account: ""}, least: time, key: caption}
    caption: {choices: [Where it all began, From the archives, Still a favorite, Day one]}
  checks:
    - {state: "apps.social.posts.{{post.id}}.caption", equals: "{{caption}}"}
    - {state: "apps.social.posts.{{post.id}}.comments_on", equals: false}
  goal_screen: social/edit
  solution:
    - tap: Picnook
    - tap: {id: me}
    - tap: {id: post, text: "{{post.caption}}"}
    - tap: {id: menu}
    - tap: {id: edit}
    - tap: {id: allow_comments}
    - tap: {id: caption}
    - tap: {id: clear}
    - type: "{{caption}}"
    - tap: {id: publish}

- id: social-answer-where
  instruction: "{{friend.name}} asked me on Chatwick about a Picnook post. Look it up, and reply with just the name of its location"
  wordings: ["Answer the Chatwick question from {{friend.name}} by sending only the place name that Picnook gives for that post"]
  translations: {zh: ["{{friend.name}}在叽喳里问我一篇拾图帖子的事。去查一下，只回复那篇帖子的地点名称"]}
  apps: [social, chat]
  difficulty: L3
  parameters:
    friend: {state: apps.chat.chats, where: {kind: friend, archived: false, id: {in: [f0, f1, f2, f3, f4, f5, f6, f7, f8, f9]}}}
    post: {state: apps.social.posts, where: {account: {not: ""}}, key: caption}
    lead: {choices: ["Where was this Picnook post taken?"]}
    last: {state: apps.chat.messages, where: {chat: "{{friend.id}}"}, most: time, field: time}
    then: {calc: "{{last}} + 120"}
  setup:
    - state: {apps.chat.messages.+: {chat: "{{friend.id}}", to: "{{friend.name}}", sender: "{{friend.name}}", text: "{{lead}} “{{post.caption}}”", time: "{{then}}"}}
  checks:
    - {state: apps.chat.messages, contains: {chat: "{{friend.id}}", sender: "", text: "{{post.place}}"}}
  via_screens: [social/post]
  goal_screen: chat/chat
  solution:
    - tap: Chatwick
    - tap: {id: chat, text: "{{friend.name}}"}
    - see: {id: bubble, has: "{{lead}}"}
    - press: home
    - tap: Picnook
    - tap: {id: search}
    - type: "{{post.caption}}"
    - tap: {id: post, text: "{{post.caption}}"}
    - see: {has: "{{post.place}}"}
    - press: home
    - tap: Chatwick
    - tap: {id: message}
    - type: "{{post.place}}"
    - tap: {id: send}

- id: social-giveaway
  instruction: The most liked comment on my Picnook post "{{post.caption}}" wins my giveaway. Reply "{{text}}" to it, add its author to my close friends, and text them in Messages the {{fact.label}} from "{{fact.title}}" in Notes
  wordings: ['Find the comment with the most likes under my Picnook post "{{post.caption}}" and reply "{{text}}" to it. Make its author a close friend, then use Messages to send them the {{fact.label}} that is under "{{fact.title}}" in Notes']
  translations: {zh: ["我的拾图帖子“{{post.caption}}”下获赞最多的评论中奖了。给这条评论回复“{{text}}”，把评论者设为密友，再把笔记“{{fact.title}}”里的{{fact.label}}用短信发给对方"]}
  apps: [social, notes, messages]
  difficulty: L4
  parameters:
    post: {state: apps.social.posts, where: {account: ""}, key: caption}
    comment: {state: apps.social.comments, where: {post: "{{post.id}}"}, most: likes}
    account: {state: apps.social.accounts, where: {name: "{{comment.author}}", close: false}}
    thread: {state: apps.messages.threads, where: {name: "{{comment.author}}", archived: false}}
    fact: {state: apps.notes.facts, where: {id: parcel}, key: title}
    text: {choices: [You are the winner, Check your texts, The prize is yours]}
  checks:
    - {state: apps.social.comments, contains: {author: "", text: "{{text}}", reply_to: "{{comment.id}}"}}
    - {state: "apps.social.accounts.{{account.id}}.close", equals: true}
    - {state: apps.messages.messages, contains: {phone: "{{thread.phone}}", sent: true, text: {has: "{{fact.value}}"}}}
  via_screens: [social/comments]
  goal_screen: messages/chat
  solution:
    - tap: Picnook
    - tap: {id: me}
    - tap: {id: post, text: "{{post.caption}}"}
    - tap: {id: comments}
    - tap: {id: comment, text: "{{comment.text}}"}
    - tap: {id: reply}
    - tap: {id: comment, role: field}
    - type: "{{text}}"
    - tap: {id: send}
    - tap: {id: comment, text: "{{comment.text}}"}
    - tap: {id: author}
    - tap: {id: options}
    - tap: {id: flip, text: Close friend}
    - press: home
    - tap: Notes
    - tap: {id: search}
    - type: "{{fact.title}}"
    - tap: {id: note, text: "{{fact.title}}"}
    - see: {has: "{{fact.value}}"}
    - press: home
    - tap: Messages
    - tap: {id: thread, text: "{{thread.name}}"}
    - tap: {id: message, role: field}
    - type: "{{fact.value}}"
    - tap: {id: send}
