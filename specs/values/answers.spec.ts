// Pairs of answers, model-written and model-labelled.
import { expect, test } from '@playwright/test';
import { severityOf } from './support.js';

// biome-ignore format: a table
const BREAKING = {
  'a text with no facts, however it changes': [
    ['Payment received.', 'Your card has expired.'],
    ['Your message is on its way to the team.', 'Slow down a little, and send your message later.'],
    ['Added to cart', 'Added to bag'],
    ['Order confirmed', 'Bestellung bestätigt'],
  ],
  'a swapped word': [
    ['Order confirmed', 'Order cancelled'],
    ['enabled', 'disabled'],
    ['Notifications are enabled.', 'Notifications are disabled.'],
    ['Your payment was accepted.', 'Your payment was refused.'],
    ['Your payment was captured.', 'Your payment has been reversed.'],
    ['Order confirmed', 'Order on hold'],
    ['Payment processed', 'Payment processing'],
    ['Saved', 'Deleted'],
    ['Saved successfully', 'Deleted successfully'],
    ['Application received', 'Application approved'],
    ['Ticket 12 was escalated.', 'Ticket 12 was archived.'],
    ['Your role is now editor.', 'Your role is now viewer.'],
    ['The flight leaves on Monday.', 'The flight leaves on Friday.'],
    ['You are signed in.', 'You have been signed out.'],
    ['Transferred $5 to Bob.', 'Transferred $5 from Bob.'],
    ['A room with breakfast', 'A room without breakfast'],
    ['Prices increase on renewal.', 'Prices decrease on renewal.'],
    ['Import finished.', 'Export finished.'],
    ['Total: $5', 'Refund: $5'],
    ['Paris', 'New York'],
    ['Assigned to Mario.', 'Assigned to Maria.'],
    ['Thanks for waiting. Your refund was issued. Have a good day.', 'Thanks for waiting! Your refund was withheld. Enjoy your day.'],
  ],
  'a swapped word in another language': [
    ['Die Zahlung war erfolgreich.', 'Die Zahlung war erfolglos.'],
    ['Der Termin wurde verschoben.', 'Der Termin wurde gestrichen.'],
    ['Die Tasse liegt im Warenkorb.', 'Die Kanne liegt im Warenkorb.'],
    ['Aktiviert', 'Deaktiviert'],
    ['Votre commande est confirmée.', 'Votre commande est annulée.'],
    ['Su pedido fue aprobado.', 'Su pedido fue retenido.'],
    ['Уведомления включены', 'Уведомления выключены'],
    ['Zamówienie potwierdzone', 'Zamówienie anulowane'],
    ['Sipariş onaylandı', 'Sipariş iptal edildi'],
    ['Ödeme başarılı', 'Ödeme başarısız'],
    ['Malipo yamekubaliwa', 'Malipo yamekataliwa'],
    ['Tellimus on kinnitatud', 'Tellimus on tühistatud'],
    ['تم قبول الدفع', 'تم رفض الدفع'],
    ['आपका भुगतान सफल रहा', 'आपका भुगतान विफल रहा'],
    ['注文が確定しました。', '注文がキャンセルされました。'],
    ['通知を再開しました。', '通知を停止しました。'],
    ['订单已确认', '订单已取消'],
    ['您的账户已激活', '您的账户已冻结'],
    ['알림이 활성화되었습니다.', '알림이 비활성화되었습니다.'],
    ['การชำระเงินสำเร็จ', 'การชำระเงินล้มเหลว'],
  ],
  'a negation': [
    ['Your card was charged.', 'Your card was not charged.'],
    ['Your card was charged.', "Your card wasn't charged."],
    ['The cart is empty.', 'The cart is not empty.'],
    ['This fare is refundable.', 'This fare is non-refundable.'],
    ['The invoice is paid.', 'The invoice is partially paid.'],
    ['Die Bestellung wurde gespeichert.', 'Die Bestellung wurde nicht gespeichert.'],
    ['Le colis est livré.', "Le colis n'est pas livré."],
    ['Zamówienie zostało wysłane.', 'Zamówienie nie zostało wysłane.'],
    ['Betalningen är godkänd.', 'Betalningen är inte godkänd.'],
    ['Objednávka potvrzena', 'Objednávka nepotvrzena'],
    ['Sipariş onaylandı', 'Sipariş onaylanmadı'],
    ['Plačilo uspelo', 'Plačilo ni uspelo'],
    ['在庫があります。', '在庫がありません。'],
    ['订单已支付', '订单未支付'],
    ['Order 17 is placed.', 'Order 17 is placed. Payment failed.'],
  ],
  'words in other places': [
    ['Moved from inbox to archive.', 'Moved from archive to inbox.'],
    ['Flight from Oslo to Rome', 'Flight from Rome to Oslo'],
    ['Booked for 2 adults and 3 children', 'Booked for 3 adults and 2 children'],
    ['2 mugs for 2 euros', '2 mugs for 3 euros'],
  ],
  'another amount, currency or unit': [
    ['المجموع ٢٥ ريال', 'المجموع ٥٠ ريال'],
    ['कुल ₹१२३', 'कुल ₹१२४'],
    ['合計は１２００円です', '合計は１３００円です'],
    ['Total: 1.234,50 €', 'Total: €1,234.05'],
    ['Total: 1.234,50 €', 'Total: $1,234.50'],
    ['Total: $1,000', 'Total: $1.00'],
    ['Summe 1.000 €', 'Summe 1 €'],
    ['Total: $25', 'Total: CA$25'],
    ['Total: 25 CHF', 'That comes to SEK 25'],
    ['You save 25%', 'You save $25'],
    ['Total: $12.50', 'Total: $1250'],
    [{ price: '12,50 €' }, { price: '£12.50' }],
    [{ size: '1-2' }, { size: '1/2' }],
    ['Total $0', 'Total not available'],
    ['Mug: $5\nPot: $9', 'Mug: $9\nPot: $5'],
    [{ zip: '01234' }, { zip: '1234' }],
    ['Account 12345678901234567890 is set.', 'Account 12345678901234567891 is set.'],
  ],
  'another date': [
    ['Founded on 1998-09-04.', 'Founded on 1999-09-04.'],
    ['Gegründet am 4. März 1998.', 'Gegründet am 4. Mai 1998.'],
    ['Gegründet am 04.03.1998.', 'Founded on April 3, 1998.'],
    ['Doors open at 7:30 PM.', 'Doors open at 07:30.'],
    ['Arrives tomorrow.', 'Arrives in 5 days.'],
    ['The code expires in 30 minutes.', 'The code expires in 3 minutes.'],
    ['Updated 3 minutes ago', 'Updated in 3 hours'],
    ['Updated 3 minutes ago', 'Updated 57 years ago'],
    ['Updated 3 minutes ago', 'Updated NaN minutes ago'],
    [{ born: '1998-09-04' }, { born: '04.09.1998' }],
  ],
  'a translation that says something else': [
    ['Order confirmed', 'Bestellung storniert'],
    ['Your total is €25.', 'Ihre Summe beträgt 52 €.'],
    ['Your order was saved.', 'Ihre Bestellung wurde nicht gespeichert.'],
    ['Order A-17 is confirmed.', '注文が確定しました。'],
  ],
  'a value that programs compare': [
    [{ status: 'shipped' }, { status: 'SHIPPED' }],
    [{ status: 'shipped' }, { status: 'versandt' }],
    [{ name: 'Green Tea' }, { name: 'Travel Kettle' }],
    [{ title: 'The Lord of the Rings' }, { title: 'The Return of the King' }],
    [{ url: '/orders/all' }, { url: '/orders' }],
  ],
};

// biome-ignore format: a table
const REWORDED = [
  ['You have 3 notes.', 'There are 3 notes in your list.'],
  ['Added 2 × Enamel Mug to the cart.', 'Your basket now holds 2 × Enamel Mug.'],
  ['Table for 4 at 19:30.', 'We expect 4 of you, at 7:30 PM this evening.'],
  ['Sie haben 3 Artikel gewählt.', 'Es liegen jetzt 3 Artikel bereit.'],
  ['The total is ¥1,200.', '合計は1200円です。'],
  ['Founded on March 4, 1998.', 'Seit dem 4. März 1998 im Geschäft.'],
  ['Total: $5', '**Total:** $5.00'],
  ['Added "Emma" to your list.', 'Added “Emma” to your list.'],
  [{ price: '1.234,50 €' }, { price: 'EUR 1234.5' }],
];

// biome-ignore format: a table
const AGED = [
  ['Updated 3 minutes ago', 'Updated 2 hours ago'],
  ['Updated just now', 'Updated about an hour ago'],
  [{ seen: 'gestern' }, { seen: 'vor 2 Tagen' }],
  [{ seen: 'il y a 3 minutes' }, { seen: 'hier' }],
  [{ seen: '3分前' }, { seen: '2 時間前' }],
  [{ seen: 'vor 2 Sekunden' }, { seen: 'jetzt' }],
  [{ seen: '5m ago' }, { seen: 'March 4' }],
];

for (const [kind, pairs] of Object.entries(BREAKING)) {
  test(`${kind} is breaking`, () => {
    expect(pairs.filter(([before, after]) => severityOf(before, after) !== 'breaking')).toEqual([]);
  });
}

test('a text that is written anew around the same facts needs a decision', () => {
  expect(REWORDED.filter(([before, after]) => severityOf(before, after) !== 'risky')).toEqual([]);
});

test('a date that has aged is no change', () => {
  expect(AGED.filter(([before, after]) => severityOf(before, after) !== 'same')).toEqual([]);
});
