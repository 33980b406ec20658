albums:
  - {name: Holidays, kinds: [sea, city]}
  - {name: Nature, kinds: [landscape, flowers]}
  - {name: Good food, kinds: [food]}
  - {name: Pets, kinds: [pet]}
# Each picture is a kind of art and a title.
outings:
  - {place: Gull Bay, pictures: [[sea, Low tide], [sea, White sail], [food, Fish stew], [sea, Palm shade], [portrait, Beach selfie]]}
  - {place: Mount Harrow, pictures: [[landscape, The summit], [landscape, Snow line], [flowers, Edelweiss], [food, Hut supper], [landscape, Ridge path]]}
  - {place: Port Alden, pictures: [[city, Skyline], [city, Rooftops], [food, Ramen], [sea, The harbour], [city, Night lights]]}
  - {place: Rose Garden, pictures: [[flowers, First bloom], [flowers, Peonies], [flowers, Border bed], [portrait, In the sun], [food, Fruit tart]]}
  - {place: Linden Park, pictures: [[pet, Biscuit], [pet, Ball game], [flowers, Daisies], [pet, Muddy paws], [landscape, Far hills]]}
  - {place: Coral Key, pictures: [[sea, Lagoon], [sea, Sandbar], [food, Mango bowl], [flowers, Hibiscus], [sea, Calm water]]}
  - {place: Pine Valley, pictures: [[landscape, Morning mist], [landscape, Tall pines], [pet, Trail buddy], [food, Camp chili], [landscape, Last light]]}
  - {place: Old Town, pictures: [[city, Hotel view], [food, Dumplings], [city, Tall towers], [portrait, Our guide], [food, Street snack]]}
  - {place: Clover Farm, pictures: [[pet, Pepper], [flowers, Wild meadow], [food, Farm salad], [pet, New friend], [landscape, Green fields]]}
  - {place: Lake Merrow, pictures: [[sea, Regatta], [landscape, Far shore], [food, Picnic plate], [flowers, Lilies], [sea, Ripples]]}
  - {place: Eastgate, pictures: [[city, Rush hour], [food, Curry night], [city, New offices], [portrait, New haircut], [pet, Cafe mascot]]}
  - {place: Fox Ridge, pictures: [[landscape, Three peaks], [landscape, Lookout], [flowers, Heather], [portrait, Made it], [food, Trail lunch]]}
  - {place: Shell Beach, pictures: [[sea, Early swim], [sea, Sea breeze], [food, Paella], [pet, Sandy nose], [sea, Blue hour]]}
  - {place: Kingsbridge, pictures: [[city, City dawn], [food, Pizza], [city, Lit windows], [flowers, Flower stall], [food, Risotto]]}
new_albums: [Best of the year, To print, For Grandma, Wallpapers, Postcards, Memories, Slideshow, Contest, Scrapbook, Keepers]
captions: [Worth the early start, We must go back, Best day of the trip, Frame this one, Just before the rain, Never forget this, Pure luck, One for the wall]
