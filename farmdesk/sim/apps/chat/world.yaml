abouts:
  - Available
  - "At work, slow to reply"
  - Coffee first
  - Out on a trail somewhere
  - "Texts only, please"
  - One day at a time
  - Learning to bake
  - Battery about to die
cities: [Portland, Denver, Austin, Boston, Seattle, Chicago, Tucson]
greetings:
  - We met at the pottery class
  - Your new neighbor from 4B
  - From the design conference
  - About the bike you are selling
  - We were at school together
  - I coach the junior team
  - We shared a taxi on Friday
# A line is who speaks (0 is the owner), the text, and a kind: quote, file, poll, or what a picture shows.
talks:
  - - [1, "Are you free for lunch this week?"]
    - [0, Thursday works for me]
    - [1, Their noodles look amazing, food]
    - [1, I will book a table for noon]
  - - [0, "How is the new puppy?"]
    - [1, Meet Biscuit, pet]
    - [0, What a sweet face]
    - [1, He has eaten two slippers so far]
  - - [1, "Did you get the lease?"]
    - [0, "Not yet, can you resend it?"]
    - [1, Lease draft.pdf, file]
    - [1, Sign the last page only]
  - - [1, We finally made it to the coast, sea]
    - [0, "So jealous! How is the water?"]
    - [1, "Freezing, but worth it"]
  - - [0, "Could I borrow your ladder?"]
    - [1, "Sure, it is behind the shed"]
    - [1, Mind the loose step]
    - [0, "Thanks, back by Sunday"]
  - - [1, The concert is sold out]
    - [1, There may be returns tomorrow]
    - [0, "Oh no, already?", quote]
    - [1, I will keep checking]
  - - [0, Happy birthday!]
    - [1, Thank you for the tulips, flowers]
    - [1, Come over for cake tonight]
  - - [1, "Can you check my slides?"]
    - [1, Pitch deck.pdf, file]
    - [0, The chart on page six is tiny]
    - [1, "Good catch, fixing it now"]
  - - [1, My train is running late]
    - [0, "No rush, I am in the cafe"]
    - [1, Order me a flat white]
    - [0, Waiting on the table]
  - - [1, View from the new office, city]
    - [0, "Which floor is that?"]
    - [1, The nineteenth]
    - [1, Visit any time]
  - - [0, I left my scarf in your car]
    - [1, Found it under the seat]
    - [0, You are a lifesaver]
  - - [1, "Who was that dentist you liked?"]
    - [0, The one above the bakery]
    - [1, "Got an appointment, thanks"]
groups:
  - name: Weekend Hikers
    icon: hiking
    announcement: Bring water and a rain jacket
    lines:
      - [1, Last week at the summit, landscape]
      - [2, My legs still hurt]
      - [0, Best view all year, quote]
      - [3, "Which trail next?", poll, [Eagle Ridge, Mirror Lake, Fern Canyon]]
      - [4, I can drive three people]
      - [1, The forecast looks dry]
  - name: Book Club
    icon: book-open-variant
    announcement: No spoilers before the meeting
    lines:
      - [2, Reading list.pdf, file]
      - [1, I stayed up late to finish it]
      - [0, Two chapters to go]
      - [3, "What shall we read next?", poll, [The Salt Road, Paper Moons, A Quiet Harbor]]
      - [4, I can host this time]
      - [2, I will bring lemon bars]
  - name: Maple Court
    icon: home-city
    announcement: Recycling goes out on Tuesdays
    lines:
      - [1, "Is the elevator stuck again?"]
      - [2, A parcel for 2A is in the lobby]
      - [3, The engineer is on the way, quote]
      - [0, Thanks for calling them]
      - [4, The courtyard is in bloom, flowers]
      - [1, "Whoever planted them, bravo"]
  - name: Launch Team
    icon: rocket-launch
    announcement: Stand-up is at half past nine
    lines:
      - [1, Release plan.xlsx, file]
      - [2, The login bug is fixed]
      - [0, I will test it after lunch]
      - [3, "Where do we celebrate?", poll, [Bowling, Karaoke, Escape room]]
      - [4, Legal has signed off]
      - [1, "Great work, everyone"]
  - name: Five-a-side
    icon: soccer
    announcement: Wear blue for home games
    lines:
      - [1, We need a goalkeeper]
      - [2, "Who has the bibs?"]
      - [0, I can go in goal, quote]
      - [3, "Which pitch should we book?", poll, [Riverside, North Park, The Dome]]
      - [4, My ankle is better now]
      - [2, Warm-up starts early]
  - name: Supper Club
    icon: silverware-fork-knife
    announcement: Tell the host about allergies
    lines:
      - [1, My first paella, food]
      - [0, "Recipe, please"]
      - [1, Paella recipe.pdf, file]
      - [2, "Theme for next month?", poll, [Dumplings, Tacos, Curry]]
      - [3, I have spare folding chairs]
      - [4, Dessert is on me]
  - name: Cousins
    icon: heart
    announcement: Grandma's party is a surprise
    lines:
      - [2, "Remember this beach?", sea]
      - [1, That was ten years ago]
      - [0, We should go back, quote]
      - [3, "Who is ordering the cake?"]
      - [4, Leave that to me]
      - [3, I found the old albums]
  - name: Choir Friends
    icon: music
    announcement: Rehearsals are in the small hall
    lines:
      - [1, Alto part.pdf, file]
      - [2, That high note is cruel]
      - [0, Slower would help]
      - [3, "Which encore?", poll, [Evening Bells, River Song, Homeward]]
      - [4, The piano has been tuned]
      - [1, Black folders for the show]
