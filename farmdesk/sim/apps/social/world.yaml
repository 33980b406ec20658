cities: [Portland, Denver, Austin, Boston, Seattle, Chicago]
places:
  - Alder Park
  - Beacon Hill Market
  - Cedar Point
  - Driftwood Bay
  - Foundry Square
  - Heron Lake
  - Juniper Valley
  - Lantern Street
  - Old Mill Quarter
  - Willow Wharf
bios:
  - Mostly photos of my lunch
  - Weekend wanderer
  - "Plants, books and bad puns"
  - "Teacher by day, baker by night"
  - Chasing good light
  - Here for the dogs
  - Slowly learning film
collections: [Trip ideas, To try, Wallpapers, For the house, Cheer-ups]
comments:
  - Love the colors
  - "Where is this?"
  - This made my day
  - "Which camera do you use?"
  - Adding this to my list
  - Your best one yet
  - Take me along next time
  - "Can I buy a print?"
  - The light is perfect
  - Sending this to my sister
  - "How long did it take?"
  - I needed this today
  - "More of these, please"
  - So peaceful
# A topic's code is the kind of its pictures.
topics:
  - id: hiking
    name: Hiking
    code: landscape
    icon: hiking
    creator: {name: Ridge Notes, code: ridge_notes, bio: One summit every month}
    captions: [Above the tree line, First snow on the pass, Worth the early alarm, Twelve miles in, Camp with a view, The long way down, Three peaks by noon]
  - id: food
    name: Food
    code: food
    icon: silverware-fork-knife
    creator: {name: Little Ladle, code: little_ladle, bio: Dinner in thirty minutes}
    captions: [Weeknight curry, Grandma's tomato soup, Pizza from scratch, Spicy noodle bowl, Leftover fried rice, Market day salad, Slow Sunday stew]
  - id: pets
    name: Pets
    code: pet
    icon: paw
    creator: {name: Muddy Paws, code: muddy_paws, bio: Foster home for small friends}
    captions: ["New ball, who dis", Adoption day, Waiting for dinner, Guilty as charged, Fresh from the bath, Ten years old today, My new coworker]
  - id: cities
    name: Cities
    code: city
    icon: city-variant
    creator: {name: Rooftop Atlas, code: rooftop_atlas, bio: Skylines from public places}
    captions: [Lights coming on, From the ferry deck, Rush hour glow, Forty floors up, A thousand windows, Downtown at dawn, Last tram home]
  - id: beaches
    name: Beaches
    code: sea
    icon: beach
    creator: {name: Salt and Sail, code: salt_and_sail, bio: Living on a small boat}
    captions: [Low tide walk, One sail in sight, Our secret cove, Swim before breakfast, Calm after the storm, Island number nine, Sand in everything]
  - id: gardens
    name: Gardens
    code: flowers
    icon: flower
    creator: {name: Potting Shed, code: potting_shed, bio: "A tiny plot, far too many seeds"}
    captions: [Grown from seed, The bees approve, Balcony in bloom, Wild corner update, After the rain, Second flush, No more lawn]
  - id: art
    name: Art
    code: album
    icon: palette
    creator: {name: Studio Oblong, code: studio_oblong, bio: Prints made by hand}
    captions: [Study in four tones, Ink still wet, "Poster, third draft", Shapes at play, A happy accident, Sketch for a mural, Edition of twenty]
  - id: portraits
    name: Portraits
    code: portrait
    icon: face-woman
    creator: {name: Plain Faces, code: plain_faces, bio: Strangers and their stories}
    captions: [The corner baker, Window light only, New haircut, Graduation morning, My oldest friend, Between two shifts, A stranger said yes]
