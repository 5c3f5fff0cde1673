const booking = { day: new Date(0), guests: new Map([['Ada', 2]]) };
booking.self = booking;

class Room {
  beds = 3;

  price() {
    return this.beds * 40;
  }
}
const room = new Room();

const failure = new RangeError('full');
failure.code = 'NO_ROOM';
