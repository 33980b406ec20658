- id: social-follow
  instruction: Follow {{account.name}} on Picnook
  wordings: ["Find the Picnook account {{account.name}} and start following it"]
  translations: {zh: ["在拾图上关注{{account.name}}"]}
  apps: [social]
  parameters:
    account: {state: apps.social.accounts, where: {following: false, blocked: false}}
  checks:
    - {state: "apps.social.accounts.{{account.id}}.following", equals: true}
  goal_screen: social/search
  solution:
    - tap: Picnook
    - tap: {id: search}
    - type: "{{account.name}}"
    - tap: {id: follow, detail: "{{account.name}}"}

- id: social-like-newest
  instruction: Like the newest post by {{account.name}} on Picnook
  wordings: ["On Picnook, give a like to whatever {{account.name}} posted most recently"]
  translations: {zh: ["在拾图上给{{account.name}}最新的一篇帖子点赞"]}
  apps: [social]
  parameters:
    account: {state: apps.social.accounts, where: {kind: creator}}
    post: {state: apps.social.posts, where: {account: "{{account.id}}"}, most: time, must: {liked: false}}
  checks:
    - {state: "apps.social.posts.{{post.id}}.liked", equals: true}
  goal_screen: social/post
  solution:
    - tap: Picnook
    - tap: {id: search}
    - type: "{{account.name}}"
    - tap: {id: post, text: "{{post.caption}}"}
    - tap: {id: like}

- id: social-follower-count
  instruction: How many followers does {{account.name}} have on Picnook?
  wordings: ["Check the Picnook profile of {{account.name}} and tell me its number of followers"]
  translations: {zh: ["{{account.name}}在拾图上有多少粉丝？"]}
  apps: [social]
  parameters:
    account: {state: apps.social.accounts, where: {following: false, blocked: false}}
  checks:
    - {answer: "{{account.followers}}", label: Followers, type: number}
  goal_screen: social/profile
  solution:
    - tap: Picnook
    - tap: {id: search}
    - type: "{{account.name}}"
    - tap: {id: profile, text: "{{account.name}}"}
    - see: {id: figure, text: Followers}

- id: social-comment
  instruction: Comment "{{text}}" on the Picnook post "{{post.caption}}"
  wordings: ['Find "{{post.caption}}" by {{post.author}} on Picnook and leave the comment "{{text}}"']
  translations: {zh: ["在拾图的帖子“{{post.caption}}”下评论“{{text}}”"]}
  apps: [social]
  difficulty: L2
  parameters:
    post: {state: apps.social.posts, where: {account: {not: ""}}, key: caption}
    text: {choices: [Beautiful shot, Well done, Saving this for later, What a mood]}
  checks:
    - {state: apps.social.comments, contains: {post: "{{post.id}}", author: "", text: "{{text}}", reply_to: ""}}
  goal_screen: social/comments
  solution:
    - tap: Picnook
    - tap: {id: search}
    - type: "{{post.caption}}"
    - tap: {id: post, text: "{{post.caption}}"}
    - tap: {id: comments}
    - tap: {id: comment, role: field}
    - type: "{{text}}"
    - tap: {id: send}

- id: social-file-in-collection
  instruction: Save the Picnook post "{{post.caption}}" to my collection "{{collection.name}}"
  wordings: ['On Picnook, add "{{post.caption}}" by {{post.author}} to the "{{collection.name}}" collection']
  translations: {zh: ["把拾图的帖子“{{post.caption}}”加入收藏夹“{{collection.name}}”"]}
  apps: [social]
  difficulty: L2
  parameters:
    post: {state: apps.social.posts, where: {account: {not: ""}, saved: false}, key: caption}
    collection: {state: apps.social.collections}
  checks:
    - {state: "apps.social.collections.{{collection.id}}.posts", contains: "{{post.id}}"}
  expected_changes: ["apps.social.posts.{{post.id}}.saved"]
  goal_screen: social/collect
  solution:
    - tap: Picnook
    - tap: {id: search}
    - type: "{{post.caption}}"
    - tap: {id: post, text: "{{post.caption}}"}
    - tap: {id: collect}
    - tap: {id: collection, text: "{{collection.name}}"}

- id: social-delete-least-liked
  instruction: Delete whichever of my own Picnook posts has the fewest likes
  wordings: ["Look at my Picnook profile and delete my least liked post"]
  translations: {zh: ["删除我在拾图上获赞最少的那篇帖子"]}
  apps: [social]
  difficulty: L2
  risk: [deletion]
  parameters:
    post: {state: apps.social.posts, where: {account: ""}, least: likes, key: caption}
  checks:
    - {state: apps.social.posts, lacks: {id: "{{post.id}}"}}
  goal_screen: social/delete
  solution:
    - tap: Picnook
    - tap: {id: me}
    - tap: {id: post, text: "{{post.caption}}"}
    - tap: {id: menu}
    - tap: {id: delete}
    - tap: {id: enter}

- id: social-share-to-group
  instruction: Share the Picnook post "{{post.caption}}" with my Chatwick group "{{group.name}}"
  wordings: ['Send "{{group.name}}" on Chatwick the link to the Picnook post "{{post.caption}}"']
  translations: {zh: ["把拾图的帖子“{{post.caption}}”分享到叽喳群聊“{{group.name}}”"]}
  apps: [social, chat]
  difficulty: L2
  parameters:
    post: {state: apps.social.posts, key: caption}
    group: {state: apps.chat.chats, where: {kind: group}}
  checks:
    - {state: apps.chat.messages, contains: {chat: "{{group.id}}", text: {has: "picnook.example.com/{{post.id}}/"}}}
  via_screens: [social/post]
  goal_screen: chat/share
  solution:
    - tap: Picnook
    - tap: {id: search}
    - type: "{{post.caption}}"
    - tap: {id: post, text: "{{post.caption}}"}
    - tap: {id: share}
    - tap: {id: share, text: Chatwick}
    - tap: {id: pick, text: "{{group.name}}"}
    - tap: {id: confirm}

- id: social-top-three
  instruction: What are the captions of the three most liked posts in the Picnook topic "{{topic.name}}"? Begin with the most liked
  wordings: ['List the top three "{{topic.name}}" posts on Picnook by likes, from first to third, by their captions']
  translations: {zh: ["拾图话题“{{topic.name}}”里获赞最多的三篇帖子，配文分别是什么？按获赞数从高到低写"]}
  apps: [social]
  difficulty: L2
  parameters:
    topic: {state: world.social.topics}
    captions: {state: apps.social.posts, where: {topic: "{{topic.id}}"}, most: likes, rank: 3, field: caption, take: every}
  checks:
    - {answer: "{{captions}}", label: Captions, repeat: sequence}
  goal_screen: social/topic
  solution:
    - tap: Picnook
    - tap: {id: explore}
    - tap: {id: topic, text: "{{topic.name}}"}
    - tap: {id: order, text: Most liked}
    - {see: {id: post, text: "{{captions}}"}, for_each: captions}

- id: social-follow-back
  instruction: On Picnook, follow back every follower of mine whom I do not follow yet, and tell me how many that was
  wordings: ["How many of my Picnook followers am I not following? Follow them all back"]
  translations: {zh: ["在拾图上回关所有我还没关注的粉丝，并告诉我一共回关了几个"]}
  apps: [social]
  difficulty: L2
  parameters:
    fans: {state: apps.social.accounts, where: {follows_me: true, following: false}, take: every, must: {size: {in: [3, 4, 5]}}}
    count: {state: apps.social.accounts, where: {follows_me: true, following: false}, take: count}
  checks:
    - {state: "apps.social.accounts.{{fans.id}}.following", equals: true, for_each: fans}
    - {answer: "{{count}}", label: People followed back, type: number}
  goal_screen: social/people
  solution:
    - tap: Picnook
    - tap: {id: me}
    - tap: {id: people, text: Followers}
    - {tap: {id: follow, detail: "{{fans.name}}"}, for_each: fans}

- id: social-vet-requests
  instruction: Deal with my Picnook follow requests. Confirm the people whose full names are in my Contacts, and decline the others
  wordings: ["Only people in my Contacts may follow me on Picnook. Check each follow request by its full name, and confirm or decline it"]
  translations: {zh: ["处理拾图的关注请求：全名在我通讯录里的同意，其余的拒绝"]}
  apps: [social, contacts]
  difficulty: L2
  parameters:
    # One of those who are waiting is replaced in Contacts, and a stranger joins them.
    gone: {state: apps.social.accounts, where: {asking: true}}
    contact: {state: apps.contacts.people, where: {name: "{{gone.name}}"}}
    known: {state: apps.social.accounts, where: {asking: true, id: {not: "{{gone.id}}"}}, take: every}
    stranger: {choices: [Marlowe Finch, Corwin Platt, Tamsin Orr]}
    instead: {choices: [Ansel Crewe, Delphine Roake]}
  setup:
    - state:
        apps.contacts.people.{{contact.id}}.name: "{{instead}}"
        apps.contacts.people.{{contact.id}}.email: ""
        apps.social.accounts.+: {id: stranger, name: "{{stranger}}", handle: nook_7741, followers: 312, asking: true}
  checks:
    - {state: "apps.social.accounts.{{known.id}}.follows_me", equals: true, for_each: known}
    - {state: "apps.social.accounts.{{known.id}}.asking", equals: false, for_each: known}
    - {state: "apps.social.accounts.{{gone.id}}.asking", equals: false}
    - {state: "apps.social.accounts.{{gone.id}}.follows_me", equals: false}
    - {state: apps.social.accounts.stranger.asking, equals: false}
    - {state: apps.social.accounts.stranger.follows_me, equals: false}
  via_screens: [contacts/list]
  goal_screen: social/requests
  solution:
    - tap: Contacts
    - {see: "{{known.name}}", for_each: known}
    - press: home
    - tap: Picnook
    - tap: {id: activity}
    - tap: {id: requests}
    - {tap: {id: confirm, detail: "{{known.name}}"}, for_each: known}
    - tap: {id: dismiss, detail: "{{gone.name}}"}
    - tap: {id: dismiss, detail: "{{stranger}}"}

- id: social-remove-spam
  instruction: Somebody left an advert in the comments of my Picnook post "{{post.caption}}". Delete it, block its author, and tell me how many comments the post has left
  wordings: ['Under my Picnook post "{{post.caption}}" there is a spam comment. Remove it and block whoever wrote it. How many comments remain?']
  translations: {zh: ["有人在我的拾图帖子“{{post.caption}}”下面发广告。删掉那条评论，拉黑发评论的人，再告诉我这篇帖子还剩几条评论"]}
  apps: [social]
  difficulty: L3
  risk: [deletion]
  parameters:
    post: {state: apps.social.posts, where: {account: ""}, key: caption}
    name: {choices: [Marlowe Finch, Corwin Platt, Tamsin Orr]}
    advert: {choices: ["Buy 5000 followers today, link in my bio", "Earn cash from home, message me now"]}
    count: {state: apps.social.comments, where: {post: "{{post.id}}"}, take: count}
    time: {state: apps.social.comments, where: {post: "{{post.id}}"}, least: time, field: time}
  setup:
    - state:
        apps.social.accounts.+: {id: spammer, name: "{{name}}", handle: growth_7741, followers: 12}
        apps.social.comments.+: {id: advert, post: "{{post.id}}", author: "{{name}}", text: "{{advert}}", time: "{{time}}"}
  checks:
    - {state: apps.social.comments, lacks: {id: advert}}
    - {state: apps.social.accounts.spammer.blocked, equals: true}
    - {answer: "{{count}}", label: Comments left, type: number}
  via_screens: [social/block]
  goal_screen: social/delete_comment
  solution:
    - tap: Picnook
    - tap: {id: me}
    - tap: {id: post, text: "{{post.caption}}"}
    - tap: {id: comments}
    - tap: {id: comment, text: "{{advert}}"}
    - tap: {id: author}
    - tap: {id: options}
    - tap: {id: block}
    - tap: {id: enter}
    - press: back
    - tap: {id: comment, text: "{{advert}}"}
    - tap: {id: delete}
    - tap: {id: enter}

- id: social-best-of-topics
  instruction: Make a Picnook collection called "{{name}}" that holds just the most liked post of each of the topics "{{a.name}}", "{{b.name}}" and "{{c.name}}"
  wordings: ['On Picnook, find the post with the most likes in "{{a.name}}", in "{{b.name}}" and in "{{c.name}}", and put the three in a new collection, "{{name}}"']
  translations: {zh: ["在拾图上新建收藏夹“{{name}}”，只放“{{a.name}}”、“{{b.name}}”、“{{c.name}}”这三个话题里各自获赞最多的帖子"]}
  apps: [social]
  difficulty: L4
  parameters:
    a: {state: world.social.topics, where: {id: {in: [hiking, food, pets]}}}
    b: {state: world.social.topics, where: {id: {in: [cities, beaches, gardens]}}}
    c: {state: world.social.topics, where: {id: {in: [art, portraits]}}}
    name: {choices: [Hall of fame, Crowd pleasers, Top picks]}
    first: {state: apps.social.posts, where: {topic: "{{a.id}}"}, most: likes}
    second: {state: apps.social.posts, where: {topic: "{{b.id}}"}, most: likes}
    third: {state: apps.social.posts, where: {topic: "{{c.id}}"}, most: likes}
  checks:
    - {state: apps.social.collections, contains: {name: "{{name}}"}}
    - state: apps.social.collections
      contains: {name: "{{name}}", posts: {set: ["{{first.id}}", "{{second.id}}", "{{third.id}}"]}}
  expected_changes:
    - apps.social.posts.{{first.id}}.saved
    - apps.social.posts.{{second.id}}.saved
    - apps.social.posts.{{third.id}}.saved
  via_screens: [social/topic]
  goal_screen: social/collect
  solution:
    - tap: Picnook
    - tap: {id: explore}
    - tap: {id: topic, text: "{{a.name}}"}
    - tap: {id: order, text: Most liked}
    - tap: {id: post, text: "{{first.caption}}"}
    - tap: {id: collect}
    - tap: {id: new_collection}
    - type: "{{name}}"
    - tap: {id: enter}
    - tap: Done
    - press: back
    - press: back
    - tap: {id: topic, text: "{{b.name}}"}
    - tap: {id: order, text: Most liked}
    - tap: {id: post, text: "{{second.caption}}"}
    - tap: {id: collect}
    - tap: {id: collection, text: "{{name}}"}
    - tap: Done
    - press: back
    - press: back
    - tap: {id: topic, text: "{{c.name}}"}
    - tap: {id: order, text: Most liked}
    - tap: {id: post, text: "{{third.caption}}"}
    - tap: {id: collect}
    - tap: {id: collection, text: "{{name}}"}

- id: social-publish-photo
  instruction: Post my photo "{{photo.title}}" on Picnook with the caption "{{caption}}" and the location {{place}}, for {{audience.words}} only
  wordings: ['Make a Picnook post from the photo "{{photo.title}}". Caption it "{{caption}}", set the location to {{place}}, and let only {{audience.words}} see it']
  translations: {zh: ["把我的照片“{{photo.title}}”发到拾图，配文“{{caption}}”，地点选{{place}}，仅{{audience.words}}可见"]}
  apps: [social]
  difficulty: L3
  parameters:
    photo: {state: apps.gallery.photos, where: {binned: false}, key: title, unique: true}
    caption: {choices: [A good day out, Found this on my phone, Worth remembering, No filter]}
    place: {state: world.social.places}
    audience:
      key: code
      choices:
        - {code: followers, title: Followers, words: my followers}
        - {code: close, title: Close friends, words: my close friends}
  checks:
    - {state: apps.social.posts, contains: {photo: "{{photo.id}}", caption: "{{caption}}"}}
    - state: apps.social.posts
      contains: {photo: "{{photo.id}}", caption: "{{caption}}", place: "{{place}}", audience: "{{audience.code}}", tagged: [], comments_on: true}
  goal_screen: social/compose
  solution:
    - tap: Picnook
    - tap: {id: compose}
    - tap: {id: photos}
    - tap: {id: photo, text: "{{photo.title}}"}
    - tap: {id: audience}
    - tap: {id: choose, text: "{{audience.title}}"}
    - tap: {id: place}
    - tap: {id: choose, text: "{{place}}"}
    - tap: {id: caption}
    - type: "{{caption}}"
    - tap: {id: publish}
