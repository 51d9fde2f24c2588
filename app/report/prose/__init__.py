"""Write the Methods and Results paragraphs as a paper would have them."""
