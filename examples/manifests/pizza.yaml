# A custom resource. No CRD is needed: a kind that is not built in is read as Unstructured.
apiVersion: restaurant.example.com/v1beta1
kind: Pizza
metadata:
  name: margherita
  namespace: pizzeria
spec:
  price: 9.5
  vegetarian: true
  toppings:
    - name: mozzarella
      quantity: 2
    - name: basil
