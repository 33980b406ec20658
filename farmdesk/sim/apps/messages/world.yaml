senders:
  bank: {name: Bankline, phone: "72265"}
  parcel: {name: Parcelpal, phone: "72723"}
  cab: {name: Cabhop, phone: "22246"}
  vault: {name: Vaultkey, phone: "82858"}
  carrier: {name: Tellwave, phone: "83559"}
texts:
  charge: Your card ending in {card} was charged {amount} at {shop}.
  refund: "{shop} has refunded {amount} to your card ending in {card}."
  pickup: Your parcel is in locker {locker}. The pickup code is {code}.
  sign_in: Your sign-in code is {code}. Never share it. It replaces any earlier code.
  bill: Your phone bill of {amount} is due on {date}.
shops: [Corner Grocer, Brewhaven, City Fuel, Paperleaf Books, Forno Pizza, Linden Pharmacy, Metro Transit, Stridewell]
