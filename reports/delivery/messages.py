"""A stored report as the message that leaves."""

from django.core.mail import EmailMessage, EmailMultiAlternatives

from reports.links import unsubscribe_url
from reports.models import Report
from reports.storage import Mail


def message_for(report: Report, mail: Mail) -> EmailMessage:
    message = EmailMultiAlternatives(
        subject=mail.subject,
        body=mail.text,
        to=[report.subscriber.email],
        headers={
            "List-Unsubscribe": f"<{unsubscribe_url(report.subscriber_id)}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
    message.attach_alternative(mail.html, "text/html")
    return message
