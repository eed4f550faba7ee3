# The largest car that the streets have room for.
format: 1
kind: car
mesh: van.glb      # in ../meshes: it looks along +x, and stands on the ground at its centre
tree: car.xml      # the built-in one, since ../trees has none of that name
length: 6
width: 2
top_speed: 7
acceleration: 1.4
colour: [0.62, 0.5, 1]
