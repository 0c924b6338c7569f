"""What both games' lines share: names, numbers, dice and phrases."""
