format: 1
brain: survive
layers:
- weights:
  - [-1.0, 0.0, 0.0, 1.0]
  biases: [0.5]
