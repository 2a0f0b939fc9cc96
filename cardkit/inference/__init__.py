"""Reading a rival: her moves are clues, and a particle filter weighs the deals by them."""
