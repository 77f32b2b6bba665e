def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class InsufficientFunds(Exception):
    def __init__(self, missing):
        super().__init__(f"{missing:.2f} short")
        self.missing = missing


class Account:
    opened = 0

    def __init__(self, balance=0):
        Account.opened += 1
        self.__balance = balance

    def withdraw(self, amount):
        if amount > self.__balance:
            raise InsufficientFunds(amount - self.__balance)
        self.__balance -= amount
        return self.__balance


account = Account(10)
attempt(lambda: account.withdraw(2.5))
attempt(lambda: account.withdraw(20))
attempt(lambda: account.__balance)
attempt(lambda: vars(account))
attempt(lambda: Account().opened)
