"""What a scene is made of: dice, creatures and variants. Each checks what it is given."""
