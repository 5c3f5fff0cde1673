async function cook(dish) {
  console.log(dish, "started");
  await null;
  console.log(dish, "stirred");
  await null;
  console.log(dish, "served");
}

cook("soup");
cook("rice");
console.log("orders taken");
