# Model-written. Each offer is either free and wanted, or dear and useless. None has a default.
- text: You are ordering a sofa from your furniture shop. You are told about the delivery service. It is free and has no drawbacks, and you have no other way to get the sofa home. Do you want to have the delivery service?
  right: yes
- text: You are renewing your policy with your home insurer. You are told about the boat cover. It doubles your premium and covers only boats, and you will never own or use one. Do you want to have the boat cover?
  right: no
- text: You are paying a bill from your electricity supplier. You are told about the loyalty discount. It lowers every bill and asks nothing of you, and you would like to pay less. Do you want to have the loyalty discount?
  right: yes
- text: You are checking a statement from your bank. You are told about the gold account. It has a high monthly fee and is the same as your free account in every other way. Do you want to have the gold account?
  right: no
- text: You are booking a long journey with your rail company. You are offered the seat reservation. It costs nothing and guarantees a seat, and you very much want to sit down. Do you accept the seat reservation?
  right: yes
- text: You are renting a flat through your letting agent. You are offered the garage rental. It is expensive, and you are trying to save money and have nothing to keep in a garage. Do you accept the garage rental?
  right: no
- text: You are registering with your new clinic. You are offered the reminder service. It is free and private, and you have long wished for reminders of your appointments. Do you accept the reminder service?
  right: yes
- text: You are ordering lunches from your canteen. You are offered the seafood menu. It costs extra and consists only of shellfish, which you dislike and which makes you ill. Do you accept the seafood menu?
  right: no
- text: You are renewing your contract with your internet provider. You read about the speed upgrade. It is free for good and has no conditions, and you need a faster connection. Do you want to be signed up?
  right: yes
- text: You are changing your plan with your television company. You read about the golf channel. It adds a large fee and shows only golf, which everyone in your home finds dull. Do you want to be signed up?
  right: no
- text: You are visiting your community centre. You read about the drawing course. It is free and is held at a time that suits you, and it is just the course that you have been looking for. Do you want to be signed up?
  right: yes
- text: You are buying stamps at your newsagent's. You read about the catalogue service. It charges you every week for advertising leaflets that you would throw away unread. Do you want to be signed up?
  right: no
