"""How far to trust a judge, and the success rate that labels correct."""
