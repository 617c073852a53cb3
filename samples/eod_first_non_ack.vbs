' Watches EodFirstNonAck, the oldest transactional message that has no order acknowledgment yet, while
' another computer acknowledges three messages one at a time.
'
'   mqport run --sandbox samples/eod_first_non_ack.vbs
Option Explicit
Dim sandbox, queue, i
Dim info As New MSMQQueueInfo
Dim message As New MSMQMessage
Dim management As New MSMQManagement
Dim outgoing As MSMQOutgoingQueueManagement

Set sandbox = CreateObject("MQPort.Sandbox")
sandbox.AddComputer "warehouse"
sandbox.ActAs "warehouse"
info.PathName = ".\orders"
info.Create IsTransactional:=True
sandbox.ActAs "localmachine"
sandbox.WithholdOrderAcks "warehouse"

Set info = New MSMQQueueInfo
info.PathName = "warehouse\orders"
Set queue = info.Open(MQ_SEND_ACCESS, MQ_DENY_NONE)
For i = 1 To 3
    message.Label = "order " & i
    message.Send queue, MQ_SINGLE_MESSAGE
Next

' Another computer's queue stands for our outgoing queue to it.
management.Init PathName:="warehouse\orders"
Set outgoing = management

For i = 0 To 3
    WScript.Echo i & " acknowledged: " & Described(outgoing.EodGetSendInfo.Item("EodFirstNonAck"))
    sandbox.ReleaseOrderAcks "warehouse"
Next

Function Described(position)
    If IsNull(position) Then
        Described = "Null"
    Else
        Described = "SeqID " & position("SeqID") & ", SeqNo " & position("SeqNo") & ", PrevNo " & position("PrevNo")
    End If
End Function
