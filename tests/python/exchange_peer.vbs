' The VBScript side of test_languages.py. Its argument is send or check.
Option Explicit
Dim info As New MSMQQueueInfo
Dim text, i, body, message

text = "Grüße, 世界 😀"
Dim bytes(255) As Byte
For i = 0 To 255
    bytes(i) = i
Next
info.PathName = ".\private$\exchange"

Function Shown(value)
    Shown = TypeName(value)
    If IsArray(value) Then
        For i = 0 To UBound(value)
            Shown = Shown & " " & value(i)
        Next
    Else
        Shown = Shown & " " & value
    End If
End Function

For Each body In Array(text, bytes, CLng(-2000000001), 0.1, #2024-02-29 18:00:00#)
    If WScript.Arguments(0) = "send" Then
        Set message = New MSMQMessage
        message.Label = text
        message.Body = body
        message.Delivery = MQMSG_DELIVERY_RECOVERABLE
        message.Send info.Open(MQ_SEND_ACCESS, MQ_DENY_NONE)
    Else
        Set message = info.Open(MQ_RECEIVE_ACCESS, MQ_DENY_NONE).Receive(ReceiveTimeout:=0)
        If message.Label = text And Shown(message.Body) = Shown(body) Then
            WScript.Echo "same"
        Else
            WScript.Echo message.Label, Shown(message.Body)
        End If
    End If
Next
