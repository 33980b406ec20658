- id: gallery-favourite
  instruction: In Gallery, make the picture "{{photo.title}}" a favourite
  wordings: ['Add "{{photo.title}}" to my favourites in Gallery']
  translations: {zh: ["在图库中收藏照片“{{photo.title}}”"]}
  apps: [gallery]
  parameters:
    photo: {state: apps.gallery.photos, key: title, where: {favourite: false, binned: false}}
  checks:
    - {state: "apps.gallery.photos.{{photo.id}}.favourite", equals: true}
  goal_screen: gallery/viewer
  solution:
    - tap: Gallery
    - tap: {id: search}
    - type: "{{photo.title}}"
    - tap: {id: photo, text: "{{photo.title}}"}
    - tap: {id: favour}

- id: gallery-date-of-visit
  instruction: Going by my pictures in Gallery, on what date was I at {{place}}?
  wordings: ["When did I take my {{place}} pictures? Check Gallery for the date"]
  translations: {zh: ["从图库里的照片看，我是哪天去的{{place}}？"]}
  apps: [gallery]
  parameters:
    photo: {state: apps.gallery.photos, key: place, where: {binned: false}}
    place: {choices: ["{{photo.place}}"]}
    date: {calc: "{{photo.time}}", format: date}
  checks:
    - {answer: "{{date}}", label: Date, type: date}
  goal_screen: gallery/search
  solution:
    - tap: Gallery
    - tap: {id: search}
    - tap: {id: place, text: "{{place}}"}
    - see: {id: day, has: "{{date}}"}

- id: gallery-caption
  instruction: In Gallery, give the picture "{{photo.title}}" the caption "{{caption}}"
  wordings: ['Caption my Gallery picture "{{photo.title}}" with "{{caption}}"']
  translations: {zh: ["在图库中给照片“{{photo.title}}”添加说明“{{caption}}”"]}
  apps: [gallery]
  difficulty: L2
  parameters:
    photo: {state: apps.gallery.photos, key: title, where: {binned: false}}
    caption: {state: world.gallery.captions}
  checks:
    - {state: "apps.gallery.photos.{{photo.id}}.caption", equals: "{{caption}}"}
  goal_screen: gallery/edit
  solution:
    - tap: Gallery
    - tap: {id: photo, text: "{{photo.title}}"}
    - tap: {id: edit}
    - tap: {id: caption}
    - type: "{{caption}}"
    - tap: {id: enter}

- id: gallery-save-to-files
  instruction: Share the Gallery picture "{{photo.title}}" to Files, and save it in the {{folder.name}} folder
  wordings: ['Put a copy of "{{photo.title}}" from Gallery into my {{folder.name}} folder in Files']
  translations: {zh: ["把图库里的照片“{{photo.title}}”分享到文件管理，保存在“{{folder.name}}”文件夹"]}
  apps: [gallery, files]
  difficulty: L2
  parameters:
    photo: {state: apps.gallery.photos, key: title, where: {binned: false}}
    folder: {state: apps.files.folders, where: {id: {in: [download, documents, pictures, backups]}}}
  checks:
    - {state: apps.files.files, contains: {art_seed: "{{photo.id}}", folder: "{{folder.path}}", binned: false}}
  goal_screen: files/receive
  solution:
    - tap: Gallery
    - tap: {id: photo, text: "{{photo.title}}"}
    - tap: {id: share}
    - tap: Files
    - tap: {id: folder, text: "{{folder.name}}"}
    - tap: {id: place}

- id: gallery-album-of-place
  instruction: In Gallery, put all my pictures from {{place}} in a new album named "{{album}}". Leave out any in the bin
  wordings: ['Make a Gallery album called "{{album}}" of every picture taken at {{place}}, except binned ones']
  translations: {zh: ["在图库中新建相册“{{album}}”，把在{{place}}拍的照片都放进去，回收站里的不算"]}
  apps: [gallery]
  difficulty: L3
  parameters:
    photo: {state: apps.gallery.photos, key: place, where: {binned: false}}
    place: {choices: ["{{photo.place}}"]}
    photos: {state: apps.gallery.photos, where: {place: "{{place}}", binned: false}, most: time, take: every, must: {size: {at_least: 3}}}
    album: {state: world.gallery.new_albums}
  checks:
    - {state: apps.gallery.albums, contains: {name: "{{album}}"}}
    - {state: "apps.gallery.photos.{{photos.id}}.albums", contains: "{{album}}", for_each: photos}
  goal_screen: gallery/new_album
  solution:
    - tap: Gallery
    - tap: {id: search}
    - tap: {id: place, text: "{{place}}"}
    - {for_each: photos, do: [{long_press: {id: photo, text: "{{photos.title}}"}}]}
    - tap: {id: add}
    - tap: {id: new_album}
    - type: "{{album}}"
    - tap: {id: enter}
