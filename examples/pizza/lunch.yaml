apiVersion: restaurant.example.com/v1alpha1
kind: Pizza
metadata:
  name: lunch
spec:
  toppings: [mozzarella, tomato, mozzarella]
